/* Clang's __builtin_dump_struct calls a function like printf for each member of a struct. Given an
 * argument block whose every word holds its own address, the pointers that it prints say where they
 * are. */
#include "launch/kernel.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { args_bytes = ferry_detail_max_args_words * sizeof(uint64_t) };

/* From a type as it was written, such as "typeof_unqual (const float *)" or "char *const *". */
static bool points_to_const(const char *type) {
    const char *end = strrchr(type, '*');
    const char *word = end;
    while (word != NULL && word > type && word[-1] != '*') {
        word--;
        if (strncmp(word, "const", 5) == 0 && strchr(" *", word[5]) != NULL &&
            (word == type || strchr(" (*", word[-1]) != NULL)) {
            return true;
        }
    }
    return false;
}

static void add_pointers(ferry_detail_layout *layout, const void *first, size_t count,
                         const char *type, const char *member) {
    bool is_function = strstr(type, "(*)(") != NULL || strstr(type, "(*[") != NULL;
    for (size_t i = 0; i < count && layout->count < ferry_detail_max_args_words; i++) {
        size_t offset = (uintptr_t)first - (uintptr_t)layout->args + (i * sizeof(void *));
        /* A packed struct's misaligned pointer reads as no address in the argument block. */
        if (offset <= args_bytes - sizeof(void *)) {
            layout->pointers[layout->count++] =
                (ferry_pointer_field){(uint16_t)offset, (uint8_t)layout->argument,
                                      !is_function && !points_to_const(type), is_function, member};
        }
    }
}

/* The length of an array of pointers, from a type such as "double *[2]"; else 0. */
static size_t pointers_in_array(const char *type) {
    const char *bracket = strchr(type, '[');
    const char *star = strrchr(type, '*');
    bool is_one = bracket != NULL && star != NULL && star < bracket && strchr(type, '(') == NULL;
    return is_one ? strtoul(bracket + 1, NULL, 10) : 0;
}

void ferry_detail_note_field(ferry_detail_layout *layout, const char *format, ...) {
    static const char member_format[] = "%s%s %s =";
    static const char argument_name[] = "ferry_argument_";
    if (strncmp(format, member_format, strlen(member_format)) != 0) {
        return;
    }
    va_list values;
    va_start(values, format);
    const char *indent = va_arg(values, const char *);
    const char *type = va_arg(values, const char *);
    const char *name = va_arg(values, const char *);
    bool is_member = strlen(indent) > 2;
    if (!is_member && strncmp(name, argument_name, strlen(argument_name)) == 0) {
        unsigned from_the_end = (unsigned)strtoul(name + strlen(argument_name), NULL, 10);
        layout->argument = layout->argument_count + 1 - from_the_end;
    }
    const char *conversion = format + strlen(member_format);
    if (strncmp(conversion, " *%p", 4) == 0) {
        add_pointers(layout, va_arg(values, const void *), pointers_in_array(type), type, name);
    } else if (strstr(conversion, "%p") != NULL || strstr(conversion, "%.32s") != NULL) {
        add_pointers(layout, va_arg(values, const void *), 1, type, is_member ? name : NULL);
    }
    va_end(values);
}

void ferry_read_layout(ferry_detail_layout *layout, const ferry_detail_kernel *kernel) {
    alignas(ferry_detail_max_args_alignment) uintptr_t words[ferry_detail_max_args_words];
    for (size_t i = 0; i < ferry_detail_max_args_words; i++) {
        words[i] = (uintptr_t)&words[i];
    }
    *layout = (ferry_detail_layout){.args = (const char *)words,
                                    .argument_count = kernel->argument_count};
    kernel->describe(words, layout);
    layout->args = NULL;
}

const void *ferry_pointer_in(const void *arguments, ferry_pointer_field field) {
    const void *pointer = NULL;
    memcpy((void *)&pointer, (const char *)arguments + (field.offset - sizeof(ferry_detail_grid)),
           sizeof pointer);
    return pointer;
}
