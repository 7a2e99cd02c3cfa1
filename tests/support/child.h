/* Checks that need a process of their own: the suite's executable, started again.
 *
 *     CHILD_PROGRAM(finds_the_host) {
 *         expect_made(ferry_device_find(NULL));
 *     }
 *     TEST(default_device_follows_the_environment) {
 *         expect_child_passes(finds_the_host, "FERRY_DEVICE=host");
 *     }
 *
 * A GPU driver takes about a second to start, so give a child HIDE_GPUS if it needs none.
 */
#ifndef TEST_SUPPORT_CHILD_H
#define TEST_SUPPORT_CHILD_H

#include "expect.h"

#include <ferry/device.h>

#define HIDE_GPUS "CUDA_VISIBLE_DEVICES=", "ROCR_VISIBLE_DEVICES="

/* A device that is no GPU, with memory of its own if the build has such. */
#define TEST_OTHER_DEVICE (TEST_HAVE_CPU_DEVICES ? "cpu:0" : "host")
#define CHILD_OPTION "--child"

typedef struct child_program {
    const char *name;
    void (*body)(void);
    struct child_program *next;
} child_program;

/* The body may use any expectation. When it returns, so does main(). */
#define CHILD_PROGRAM(name)                                                                        \
    static void run_##name(void);                                                                  \
    static child_program name = {#name, run_##name, NULL};                                         \
    __attribute__((constructor)) static void register_##name(void) {                               \
        register_child(&(name));                                                                   \
    }                                                                                              \
    static void run_##name(void)

/* Runs a program with the given "NAME=value" settings, or a bare "NAME" to unset one. It must exit
 * with 0 and print nothing. */
#define expect_child_passes(program, ...)                                                          \
    check_child(&(program), NULL, TEST_WORDS(__VA_ARGS__), TEST_SITE(#program))

/* The same, with `device` as the child's default device. */
#define expect_child_passes_on(device, program, ...)                                               \
    check_child(&(program), device, TEST_WORDS(__VA_ARGS__), TEST_SITE(#program))

/* The same again, but it may print. Gives what it printed. */
#define output_of_child(device, program, ...)                                                      \
    run_child(&(program), device, TEST_WORDS(__VA_ARGS__), TEST_SITE(#program))

/* The same, for one that must end with SIGABRT. */
#define output_of_aborting_child(device, program, ...)                                             \
    run_aborting_child(&(program), device, TEST_WORDS(__VA_ARGS__), TEST_SITE(#program))

const char *run_aborting_child(const child_program *program, const ferry_device *device,
                               const char *const *settings, test_site site);
const char *run_child(const child_program *program, const ferry_device *device,
                      const char *const *settings, test_site site);
void register_child(child_program *program);
int child_main(const char *name);
void check_child(const child_program *program, const ferry_device *device,
                 const char *const *settings, test_site site);

#endif
