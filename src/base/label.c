#include "base/label.h"

#include <stdint.h>
#include <string.h>

/* The length of the UTF-8 character at `text`, or 0 if it is not one. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = (size_t)__builtin_clz(~((uint32_t)text[0] << 24));
    if (length < 2 || length > 4) {
        return length == 0;
    }
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code & ~0x7FFU) != 0xD800 ? length : 0;
}

void ferry_copy_text(char *to, size_t capacity, const char *text) {
    size_t at = 0;
    while (text[at] != '\0') {
        size_t length = character_length((const unsigned char *)text + at);
        size_t step = length > 0 ? length : 1;
        if (at + step >= capacity) {
            break;
        }
        memcpy(to + at, length > 0 ? text + at : "?", step);
        at += step;
    }
    to[at] = '\0';
}

ferry_label ferry_make_label(const char *text) {
    ferry_label label = {""};
    ferry_copy_text(label.text, sizeof label.text, text);
    return label;
}
