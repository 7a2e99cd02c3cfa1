/* Defining tests. A definition registers itself under its file's topic.
 *
 *     DEVICE_TEST(fill_writes_every_element) {
 *         ... uses `device` and `queue` ...
 *     }
 *
 * A suite's command line is `[TOPIC [PATTERN]]`, where PATTERN matches names, as in 'fill_*'.
 * FERRY_TEST_DEVICES, such as "gpu" or "cpu,host", names the kinds of device to test, which must
 * then be present. A pattern that matches nothing fails. If every test is skipped, the exit status
 * is 77.
 */
#ifndef TEST_SUPPORT_RUNNER_H
#define TEST_SUPPORT_RUNNER_H

#include <ferry/queue.h>

enum {
    ON_HOST = 1U << FERRY_DEVICE_HOST,
    ON_CPU = 1U << FERRY_DEVICE_CPU,
    ON_GPU = 1U << FERRY_DEVICE_GPU
};

#define TEST_FUNCTION(name)                                                                        \
    __attribute__((unused)) static void name(__attribute__((unused)) ferry_device *device,         \
                                             __attribute__((unused)) ferry_queue *queue)

/* Runs on the first device of each of `kinds` that is present, with a fresh queue. */
#define TEST_ON(kinds, name)                                                                       \
    TEST_FUNCTION(name);                                                                           \
    __attribute__((constructor)) static void register_##name(void) {                               \
        register_test((test_definition){TEST_TOPIC, #name, kinds, name});                          \
    }                                                                                              \
    TEST_FUNCTION(name)

#define DEVICE_TEST(name) TEST_ON(ON_GPU | ON_CPU | ON_HOST, name)

/* Runs once, with `device` and `queue` NULL. */
#define TEST(name) TEST_ON(0, name)

/* Not on the host. It may call libomptarget, which a build for the host alone does not link. */
#if TEST_HAVE_OFFLOAD
#define OFFLOAD_TEST(name) TEST_ON(ON_GPU | ON_CPU, name)
#else
#define OFFLOAD_TEST(name) TEST_FUNCTION(name)
#endif

typedef struct test_definition {
    const char *topic, *name;
    unsigned kinds;
    void (*body)(ferry_device *device, ferry_queue *queue);
} test_definition;

void register_test(test_definition definition);

/* Calls `action` once the test and all its work have ended, even if it failed. Last runs first. */
void after_test(void (*action)(void *), void *argument);

/* Makes those calls now. A child program that has test arrays does, once its work has ended. */
void clean_up(void);

/* Says which case a loop is at. It is printed if the test fails. */
__attribute__((format(printf, 1, 2))) void test_case(const char *format, ...);

/* A further queue, which is destroyed after the test. */
ferry_queue *test_queue(ferry_device *device, unsigned flags);

ferry_device_properties properties_of(const ferry_device *device);

/* OpenMP cannot pin an array that exists, so that needs a driver if there is a GPU. The second
 * skips the test otherwise. */
bool can_pin(void);
void require_pinning(void);

/* Limits the groups of a launch in each dimension, until the end of the test. */
void lower_group_limit(ferry_device *device, size_t groups);

/* Sets the wait mode, until the end of the test. */
void use_wait_mode(ferry_wait_mode mode);

#endif
