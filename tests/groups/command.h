/* Runs a CHILD_PROGRAM that is meant to crash or to be debugged, and keeps what it prints. */
#ifndef TEST_GROUPS_COMMAND_H
#define TEST_GROUPS_COMMAND_H

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct outcome {
    int status; /* as waitpid() reports it */
    const char *output;
} outcome;

/* `wrapper` is a command that takes a program and its arguments, or "". */
static inline outcome run_wrapped(const ferry_device *device, const char *wrapper,
                                  const child_program *program) {
    enum { OUTPUT_BYTES = 1 << 16 };
    char *path = expect_made(realpath("/proc/self/exe", NULL));
    after_test(free, path);
    assert_int_equal(setenv("TEST_PROGRAM", path, 1), 0);
    char command[512];
    snprintf(command, sizeof command,
             "ulimit -c 0; export CUDA_VISIBLE_DEVICES= FERRY_DEVICE=%s; exec %s " TEST_EMULATOR
             " \"$TEST_PROGRAM\" %s %s 2>&1",
             ferry_device_name(device), wrapper, CHILD_OPTION, program->name);
    FILE *stream = expect_made(popen(command, "r")); // NOLINT(cert-env33-c): all of it is our own
    char *output = host_zeros(OUTPUT_BYTES);
    assert_true(fread(output, 1, OUTPUT_BYTES - 1, stream) < OUTPUT_BYTES - 1);
    return (outcome){pclose(stream), output};
}

static inline void expect_printed(outcome ended, const char *text) {
    if (strstr(ended.output, text) == NULL) {
        fail_at(TEST_SITE(text), "is not in: %s", ended.output);
    }
}

static inline ferry_queue *default_queue(void) {
    return expect_made(ferry_device_queue(ferry_device_find(NULL)));
}

#endif
