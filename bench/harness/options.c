#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { default_rounds = 7 };

static const char usage[] =
    "usage: ferry-bench [OPTION...]\n"
    "\n"
    "Runs Ferry and its peers on the same data, checks every result, and prints median times.\n"
    "\n"
    "  --device NAME,...  gpu, gpu:1, cpu, host, or all for one of each kind that is present;\n"
    "                     by default $FERRY_DEVICE, else the first GPU, else the host\n"
    "  --filter TEXT,...  only the cases whose name holds one of these\n"
    "  --list             name the cases, and run nothing\n"
    "  --csv              print CSV, and the description of each device on stderr\n"
    "  --variants         show each variant of a peer, and not the fastest alone\n"
    "  --rounds N         how many turns each implementation gets; by default 7\n"
    "  --quick            small sizes, one round and no targets: a check of the results\n"
    "  --help             print this\n"
    "\n"
    "The exit status is 1 for a wrong result or a failure. A missed target does not change it.\n";

__attribute__((noreturn)) static void refuse(void) {
    fputs("Try `ferry-bench --help`.\n", stderr);
    exit(BENCH_EXIT_USAGE);
}

static void add_words(bench_words *list, const char *option, char *text) {
    for (char *word = strsep(&text, ","); word != NULL; word = strsep(&text, ",")) {
        if (*word == '\0' || list->count == BENCH_MAX_WORDS) {
            fprintf(stderr, "ferry-bench: %s takes up to %d words, none of them empty\n", option,
                    BENCH_MAX_WORDS);
            refuse();
        }
        list->words[list->count++] = word;
    }
}

static unsigned parse_rounds(const char *text) {
    char *end = NULL;
    long rounds = strtol(text, &end, 10);
    if (*end != '\0' || rounds < 1 || rounds > BENCH_MAX_ROUNDS) {
        fprintf(stderr, "ferry-bench: --rounds is '%s'; give a number from 1 to %d\n", text,
                BENCH_MAX_ROUNDS);
        refuse();
    }
    return (unsigned)rounds;
}

bench_options bench_parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"device", required_argument, NULL, 'd'},
        {"filter", required_argument, NULL, 'f'},
        {"rounds", required_argument, NULL, 'r'},
        {"list", no_argument, NULL, 'l'},
        {"csv", no_argument, NULL, 'c'},
        {"variants", no_argument, NULL, 'v'},
        {"quick", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    bench_options options = {0};
    for (int key = 0; (key = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (key) {
        case 'd':
            add_words(&options.devices, "--device", optarg);
            break;
        case 'f':
            add_words(&options.filters, "--filter", optarg);
            break;
        case 'r':
            options.rounds = parse_rounds(optarg);
            break;
        case 'l':
            options.list = true;
            break;
        case 'c':
            options.csv = true;
            break;
        case 'v':
            options.variants = true;
            break;
        case 'q':
            options.quick = true;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        default:
            refuse();
        }
    }
    if (optind < argc) {
        fprintf(stderr, "ferry-bench: '%s' is not an option; --filter chooses cases\n",
                argv[optind]);
        refuse();
    }
    if (options.rounds == 0) {
        options.rounds = options.quick ? 1 : default_rounds;
    }
    return options;
}
