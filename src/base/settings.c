#include "base/settings.h"

#include "base/status.h"

#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { word_bytes = 32, default_stack_bytes = 128 << 10 };

static ferry_settings settings;
static char complaint[ferry_message_bytes];

/* Returns the length without surrounding spaces. */
static size_t trim(const char **text) {
    while (isspace((unsigned char)**text)) {
        ++*text;
    }
    size_t length = strlen(*text);
    while (length > 0 && isspace((unsigned char)(*text)[length - 1])) {
        length--;
    }
    return length;
}

bool ferry_normalise(char *word, size_t capacity, const char *text) {
    size_t length = trim(&text);
    if (length >= capacity) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        /* tolower() depends on the locale. */
        word[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    }
    word[length] = '\0';
    return true;
}

bool ferry_parse_size(size_t *value, const char *text) {
    size_t number = 0;
    for (const char *digit = text; *digit != '\0'; digit++) {
        if (*digit < '0' || *digit > '9' || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, *digit - '0', &number)) {
            return false;
        }
    }
    *value = number;
    return *text != '\0';
}

static void complain(const char *variable, const char *expected) {
    (void)snprintf(complaint, sizeof complaint, "%s is \"%.80s\"; set it to %s, or unset it",
                   variable, getenv(variable), expected);
}

/* False if the variable is unset or blank. A value that is too long comes back as no valid one. */
static bool read_word(char word[word_bytes], const char *variable) {
    const char *text = getenv(variable);
    if (text != NULL && !ferry_normalise(word, word_bytes, text)) {
        (void)snprintf(word, word_bytes, "?");
    }
    return text != NULL && word[0] != '\0';
}

bool ferry_variable_is(const char *variable, const char *word) {
    char value[word_bytes];
    return read_word(value, variable) ? strcmp(value, word) == 0 : *word == '\0';
}

/* The position of the value among `choices`, which read "a, b or c". The first is the default. */
static unsigned read_choice(const char *variable, const char *choices) {
    char word[word_bytes];
    if (!read_word(word, variable)) {
        return 0;
    }
    const char *choice = choices;
    for (unsigned position = 0; *choice != '\0'; position++) {
        size_t length = strcspn(choice, ", ");
        if (length == strlen(word) && strncmp(choice, word, length) == 0) {
            return position;
        }
        choice += length;
        choice += strncmp(choice, " or ", 4) == 0 ? 4 : strspn(choice, ", ");
    }
    complain(variable, choices);
    return 0;
}

/* Takes "64", "64k", "64 kib" and the like. */
static bool parse_bytes(size_t *bytes, char *word) {
    static const char prefixes[] = "kmgt";
    char *end = word + strspn(word, "0123456789");
    const char *unit = end + strspn(end, " ");
    const char *prefix = *unit != '\0' ? strchr(prefixes, *unit) : NULL;
    bool is_known = prefix != NULL ? unit[1] == '\0' || strcmp(unit + 1, "ib") == 0 : *unit == '\0';
    size_t scale = prefix != NULL ? (size_t)1024 << (10 * (prefix - prefixes)) : 1;
    *end = '\0';
    return is_known && ferry_parse_size(bytes, word) &&
           !__builtin_mul_overflow(*bytes, scale, bytes);
}

static size_t read_stack_bytes(const char *variable) {
    char word[word_bytes];
    size_t bytes = default_stack_bytes;
    if (read_word(word, variable) && (!parse_bytes(&bytes, word) || bytes < ferry_min_stack_bytes ||
                                      bytes > ferry_max_stack_bytes)) {
        complain(variable, "a number from 16384 to 67108864");
        return default_stack_bytes;
    }
    return bytes;
}

static ferry_amount read_amount(const char *variable) {
    char word[word_bytes];
    ferry_amount amount = {.value = SIZE_MAX};
    if (!read_word(word, variable)) {
        return amount;
    }
    char *last = word + strlen(word) - 1;
    amount.is_percent = *last == '%';
    if (amount.is_percent) {
        *last = '\0';
        amount.is_set = ferry_parse_size(&amount.value, word) && amount.value <= 100;
    } else {
        amount.is_set = strcmp(word, "unlimited") == 0 || parse_bytes(&amount.value, word);
    }
    if (!amount.is_set) {
        complain(variable, "a whole number of bytes, KiB, MiB, GiB or TiB, a share from 0% to "
                           "100%, or unlimited");
    }
    return amount;
}

size_t ferry_amount_bytes(ferry_amount amount, size_t whole, size_t otherwise) {
    if (!amount.is_set || (amount.is_percent && whole == 0)) {
        return otherwise;
    }
    return amount.is_percent ? whole * amount.value / 100 : amount.value;
}

static ferry_trace_mode read_trace(const char *variable) {
    static const char extension[] = ".json";
    static char path[PATH_MAX];
    char word[word_bytes];
    if (!read_word(word, variable) || strcmp(word, "0") == 0) {
        return ferry_trace_off;
    }
    if (strcmp(word, "summary") == 0) {
        return ferry_trace_summary;
    }
    const char *text = getenv(variable);
    size_t length = text != NULL ? trim(&text) : 0;
    if (length <= strlen(extension) || length >= sizeof path ||
        !ferry_normalise(word, word_bytes, text + length - strlen(extension)) ||
        strcmp(word, extension) != 0) {
        complain(variable, "the name of a file that ends in .json, summary or 0");
        return ferry_trace_off;
    }
    settings.trace_path = memcpy(path, text, length);
    return ferry_trace_to_file;
}

static void read_settings(void) {
    unsigned on_error = read_choice("FERRY_ON_ERROR", "return, print or abort");
    settings.prints_errors = on_error != 0;
    settings.aborts_on_error = on_error == 2;
    unsigned wait = read_choice("FERRY_WAIT", "auto, spin or sleep");
    settings.wait_mode = wait <= FERRY_WAIT_SLEEP ? (ferry_wait_mode)wait : FERRY_WAIT_AUTO;
    settings.prefers_streams = read_choice("FERRY_ENGINE", "stream or tasks") == 0;
    settings.copies_through_openmp = read_choice("FERRY_COPY", "auto or openmp") == 1;
    settings.takes_regions = read_choice("FERRY_REGIONS", "stream or openmp") == 0;
    settings.cpu_warp_width = 32U << read_choice("FERRY_CPU_WARP_WIDTH", "32 or 64");
    settings.cpu_stack_bytes = read_stack_bytes("FERRY_CPU_STACK_BYTES");
    settings.cpu_runs_gpu_algorithms = read_choice("FERRY_CPU_ALGORITHMS", "native or gpu") == 1;
    settings.pools.budget = read_amount("FERRY_POOL_BUDGET");
    settings.pools.cache_limit = read_amount("FERRY_POOL_CACHE_LIMIT");
    settings.pinned.budget = read_amount("FERRY_PINNED_BUDGET");
    settings.pinned.cache_limit = read_amount("FERRY_PINNED_CACHE_LIMIT");
    settings.checks = read_choice("FERRY_CHECK", "0 or 1") == 1;
    settings.synchronises = read_choice("FERRY_SYNC", "0 or 1") == 1;
    settings.trace = read_trace("FERRY_TRACE");
}

const ferry_settings *ferry_settings_get(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &settings;
}

ferry_status ferry_settings_check(const char *call) {
    (void)ferry_settings_get();
    return complaint[0] == '\0' ? FERRY_OK : ferry_fail(FERRY_ERR_ARGUMENT, call, "%s", complaint);
}
