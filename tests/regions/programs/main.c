/* Runs the cases whose names match a pattern, and prints a line for each. */
#include "cases.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

struct entry {
    const char *name;
    void (*run)(void);
};

static struct entry *entries;
static size_t entry_count;
static atomic_bool is_wrong;
static char detail[256];

static void *or_abort(void *memory) {
    if (!memory) {
        perror("allocation");
        abort();
    }
    return memory;
}

void add_case(const char *name, void (*run)(void)) {
    entries = or_abort(realloc(entries, (entry_count + 1) * sizeof *entries));
    entries[entry_count++] = (struct entry){name, run};
}

void wrong(int line, const char *format, ...) {
    if (atomic_exchange(&is_wrong, true)) {
        return;
    }
    size_t used = (size_t)snprintf(detail, sizeof detail, "line %d: ", line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail + used, sizeof detail - used, format, arguments);
    va_end(arguments);
}

void expect_same(int line, const char *what, long index, long double actual, long double expected) {
    if (actual == expected) {
        return;
    }
    if (index < 0) {
        wrong(line, "%s is %.20Lg, not %.20Lg", what, actual, expected);
    } else {
        wrong(line, "%s is %.20Lg, not %.20Lg, at %ld", what, actual, expected, index);
    }
}

long opaque(long value) {
    volatile long hidden = value;
    return hidden;
}

int *ints(long count) {
    return or_abort(calloc((size_t)count, sizeof(int)));
}

bool is_present(const void *address) {
    return omp_target_is_present(address, omp_get_default_device()) != 0;
}

static bool has_gpu(void) {
    bool is_gpu = false;
#pragma omp target teams distribute parallel for map(tofrom : is_gpu)
    for (int i = 0; i < 1; i++) {
#ifdef __NVPTX__
        is_gpu = true;
#else
        is_gpu = false;
#endif
    }
    return is_gpu;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

static bool passes(const struct entry *entry) {
    /* The name goes out first, so that a crash or a hang shows where it was. */
    printf("%s ", entry->name);
    fflush(stdout);
    is_wrong = false;
    entry->run();
    if (is_wrong) {
        printf("WRONG: %s\n", detail);
    } else {
        puts("ok");
    }
    return !is_wrong;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        fprintf(stderr, "usage: %s [PATTERN | --list]\n", argv[0]);
        return 2;
    }
    const char *pattern = argc == 2 ? argv[1] : "*";
    qsort(entries, entry_count, sizeof *entries, by_name);
    if (strcmp(pattern, "--list") == 0) {
        for (size_t i = 0; i < entry_count; i++) {
            puts(entries[i].name);
        }
        return 0;
    }
    if (!has_gpu()) {
        fputs("there is no GPU\n", stderr);
        return 2;
    }
    int matches = 0;
    int failures = 0;
    for (size_t i = 0; i < entry_count; i++) {
        if (fnmatch(pattern, entries[i].name, 0) == 0) {
            matches++;
            failures += !passes(&entries[i]);
        }
    }
    if (matches == 0) {
        fprintf(stderr, "no case matches %s\n", pattern);
        return 2;
    }
    return failures > 0;
}
