/* What the examples share: stopping at a failure, and reading a number from the command line. */
#ifndef EXAMPLES_COMMON_H
#define EXAMPLES_COMMON_H

#include <ferry/status.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For a call that returns a status. The message names the call, the cause and the remedy. */
static inline void check(ferry_status status) {
    if (status != FERRY_OK) {
        fprintf(stderr, "%s: %s\n", ferry_status_name(status), ferry_last_error());
        exit(EXIT_FAILURE);
    }
}

/* For a call that returns what it made, or NULL. */
static inline void *made(void *object) {
    if (object == NULL) {
        fprintf(stderr, "%s: %s\n", ferry_status_name(ferry_last_status()), ferry_last_error());
        exit(EXIT_FAILURE);
    }
    return object;
}

/* Prints `usage` and exits, for an argument that is --help or that makes no sense. */
static inline _Noreturn void exit_with_usage(const char *usage, const char *argument) {
    bool asked = strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
    FILE *out = asked ? stdout : stderr;
    if (!asked) {
        fprintf(out, "Cannot use the argument '%s'.\n", argument);
    }
    fprintf(out, "%sFERRY_DEVICE=gpu, cpu or host chooses the device.\n", usage);
    exit(asked ? EXIT_SUCCESS : 2);
}

static inline size_t parse_size(const char *usage, const char *argument, long min, long max) {
    char *end = NULL;
    long value = strtol(argument, &end, 10);
    if (*end != '\0' || value < min || value > max) {
        exit_with_usage(usage, argument);
    }
    return (size_t)value;
}

#endif
