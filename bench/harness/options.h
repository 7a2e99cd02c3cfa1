/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum { BENCH_MAX_WORDS = 64, BENCH_MAX_ROUNDS = 1000, BENCH_EXIT_USAGE = 2 };

typedef struct bench_words {
    const char *words[BENCH_MAX_WORDS];
    size_t count;
} bench_words;

typedef struct bench_options {
    bench_words devices, filters;
    unsigned rounds;
    bool csv, list, quick, variants;
} bench_options;

/* Exits after --help, or if the command line is wrong. */
bench_options bench_parse_options(int argc, char **argv);

#endif
