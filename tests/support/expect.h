/* Expectations about Ferry's calls. Like cmocka's own, they work only on the test's thread. */
#ifndef TEST_SUPPORT_EXPECT_H
#define TEST_SUPPORT_EXPECT_H

#include <ferry/status.h>

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>

typedef struct test_site {
    const char *text, *file;
    int line;
} test_site;

#define TEST_SITE(text) ((test_site){text, __FILE__, __LINE__})
#define TEST_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define expect_ok(call) check_ok(call, TEST_SITE(#call))

/* Gives what `call` returned, which must not be NULL. */
#define expect_made(call) check_made(call, TEST_SITE(#call))

/* `call` must fail with `status`, and its message must hold each of the words that follow. */
#define expect_error(call, status, ...)                                                            \
    check_error(call, status, TEST_WORDS(__VA_ARGS__), TEST_SITE(#call))

/* `call` must succeed, and the next wait for `queue` must then fail in that way. */
#define expect_bad_input(call, status, ...)                                                        \
    do {                                                                                           \
        check_ok(call, TEST_SITE(#call));                                                          \
        expect_error(ferry_queue_wait(queue), status, __VA_ARGS__);                                \
    } while (0)

/* expect_error() for a call that fails by returning NULL. */
#define expect_null(call, status, ...)                                                             \
    check_error(status_of_pointer(call), status, TEST_WORDS(__VA_ARGS__), TEST_SITE(#call))

/* `text` must hold each of the strings that follow. */
#define expect_words(text, ...) check_words(text, TEST_WORDS(__VA_ARGS__), TEST_SITE(#text))

/* Whether each expected error must also have reached the error handler, which this sets. */
void require_announcements(bool is_required);

/* The status of the call that has just returned `made` on this thread. */
ferry_status status_of_pointer(const void *made);

__attribute__((format(printf, 2, 3), noreturn)) void fail_at(test_site site, const char *format,
                                                             ...);
void check_ok(ferry_status status, test_site site);
__attribute__((returns_nonnull)) void *check_made(void *made, test_site site);
void check_words(const char *text, const char *const *words, test_site site);
void check_error(ferry_status status, ferry_status expected, const char *const *words,
                 test_site site);

#endif
