#include "expect.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

ferry_status status_of_pointer(const void *made) {
    return made ? FERRY_OK : ferry_last_status();
}

void fail_at(test_site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error("%s\n    ", site.text);
    vprint_error(format, arguments);
    print_error("\n");
    va_end(arguments);
    _fail(site.file, site.line);
    abort();
}

void check_ok(ferry_status status, test_site site) {
    if (status != FERRY_OK) {
        fail_at(site, "gave %s: %s", ferry_status_name(status), ferry_last_error());
    }
}

void *check_made(void *made, test_site site) {
    if (!made) {
        fail_at(site, "gave NULL: %s", ferry_last_error());
    }
    return made;
}

/* Whole words only, or any message would seem to name an argument such as `n`. */
static bool has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        bool starts = at == text || !isalnum((unsigned char)at[-1]);
        if (starts && !isalnum((unsigned char)at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

void check_words(const char *text, const char *const *words, test_site site) {
    for (; *words; words++) {
        if (!text || !strstr(text, *words)) {
            fail_at(site, "lacks \"%s\": %s", *words, text ? text : "it is NULL");
        }
    }
}

static atomic_bool requires_announcements;
static _Thread_local size_t announcements;

static void count_announcement(ferry_status status, const char *message, void *context) {
    (void)status, (void)message, (void)context;
    announcements++;
}

void require_announcements(bool is_required) {
    requires_announcements = is_required;
    announcements = 0;
    ferry_set_error_handler(is_required ? count_announcement : NULL, NULL);
}

void check_error(ferry_status status, ferry_status expected, const char *const *words,
                 test_site site) {
    if (status != expected) {
        fail_at(site, "gave %s, not %s. The last message is: %s", ferry_status_name(status),
                ferry_status_name(expected), ferry_last_error());
    }
    if (ferry_last_status() != expected) {
        fail_at(site, "left ferry_last_status() at %s", ferry_status_name(ferry_last_status()));
    }
    if (requires_announcements && announcements == 0) {
        fail_at(site, "did not call the error handler");
    }
    announcements = 0;
    for (; *words; words++) {
        if (!has_word(ferry_last_error(), *words)) {
            fail_at(site, "gave a message without \"%s\": %s", *words, ferry_last_error());
        }
    }
}
