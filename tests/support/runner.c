#include "test.h"

#include <fnmatch.h>
#include <stdio.h>

enum { MAX_TESTS = 1024, NAME_BYTES = 160, EXIT_SKIPPED = 77 };

static const char *const kind_names[] = {
    [FERRY_DEVICE_HOST] = "host", [FERRY_DEVICE_CPU] = "cpu", [FERRY_DEVICE_GPU] = "gpu"};

/* One test on one device. */
typedef struct test_run {
    const test_definition *definition;
    ferry_device *device;
    bool completed;
    char name[NAME_BYTES];
} test_run;

typedef struct cleanup {
    void (*action)(void *);
    void *argument;
    struct cleanup *next;
} cleanup;

static test_definition definitions[MAX_TESTS];
static size_t definition_count;
static test_run runs[MAX_TESTS * COUNT_OF(kind_names)];
static struct CMUnitTest units[COUNT_OF(runs)];
static size_t run_count;

static cleanup *cleanups;
static char current_case[NAME_BYTES];

void register_test(test_definition definition) {
    if (definition_count == MAX_TESTS) {
        print_error("The suite has too many tests. Raise MAX_TESTS in %s.\n", __FILE__);
        abort();
    }
    definitions[definition_count++] = definition;
}

void after_test(void (*action)(void *), void *argument) {
    cleanup *entry = expect_made(malloc(sizeof *entry));
    *entry = (cleanup){action, argument, cleanups};
    cleanups = entry;
}

void test_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

static void destroy_queue(void *queue) {
    expect_ok(ferry_queue_destroy(queue));
}

ferry_queue *test_queue(ferry_device *device, unsigned flags) {
    ferry_queue *queue = expect_made(ferry_queue_create(device, flags));
    after_test(destroy_queue, queue);
    return queue;
}

ferry_device_properties properties_of(const ferry_device *device) {
    ferry_device_properties properties;
    expect_ok(ferry_device_get_properties(device, &properties));
    return properties;
}

static void restore_group_limit(void *device) {
    expect_ok(ferry_device_set_max_group_count(device, 0, 0, 0));
}

void lower_group_limit(ferry_device *device, size_t groups) {
    after_test(restore_group_limit, device);
    expect_ok(ferry_device_set_max_group_count(device, groups, groups, groups));
}

static void restore_wait_mode(void *unused) {
    (void)unused;
    expect_ok(ferry_set_wait_mode(FERRY_WAIT_AUTO));
}

void use_wait_mode(ferry_wait_mode mode) {
    after_test(restore_wait_mode, NULL);
    expect_ok(ferry_set_wait_mode(mode));
}

static void start_run(void **state) {
    test_run *run = *state;
    current_case[0] = '\0';
    restart_random();
    require_announcements(true);
    run->definition->body(run->device, run->device ? test_queue(run->device, 0) : NULL);
    run->completed = true;
}

void clean_up(void) {
    while (cleanups) {
        cleanup entry = *cleanups;
        free(cleanups);
        cleanups = entry.next;
        entry.action(entry.argument);
    }
}

static int finish_run(void **state) {
    const test_run *run = *state;
    if (!run->completed && current_case[0] != '\0') {
        print_error("The test stopped at this case: %s\n", current_case);
    }
    open_all_gates();
    int result = 0;
    for (size_t i = 0; run->device && i < ferry_device_count(); i++) {
        if (ferry_device_wait(ferry_device_get(i)) != FERRY_OK && run->completed) {
            print_error("The test left a failure behind: %s\n", ferry_last_error());
            result = -1;
        }
    }
    clean_up();
    return result;
}

static void add_run(const test_definition *definition, ferry_device *device) {
    test_run *run = &runs[run_count];
    *run = (test_run){.definition = definition, .device = device};
    (void)snprintf(run->name, sizeof run->name, "%s%s%s", definition->name, device ? " on " : "",
                   device ? ferry_device_name(device) : "");
    units[run_count++] = (struct CMUnitTest){run->name, start_run, NULL, finish_run, run};
}

/* The kinds that a list names, or 0 if it holds any other word. */
static unsigned parse_kinds(const char *list) {
    unsigned kinds = 0;
    while (*list != '\0') {
        size_t length = strcspn(list, ", ");
        unsigned named = 0;
        for (unsigned kind = 0; kind < COUNT_OF(kind_names); kind++) {
            if (length == strlen(kind_names[kind]) && !strncmp(list, kind_names[kind], length)) {
                named = 1U << kind;
            }
        }
        if (named == 0) {
            return 0;
        }
        kinds |= named;
        list += length + strspn(list + length, ", ");
    }
    return kinds;
}

/* Leaves NULL for a kind that is not to be tested. */
static bool choose_devices(ferry_device *devices[]) {
    const char *list = getenv("FERRY_TEST_DEVICES");
    bool listed = list && *list != '\0';
    unsigned kinds = listed ? parse_kinds(list) : ON_GPU | ON_CPU | ON_HOST;
    unsigned required = listed ? kinds : ON_HOST | (TEST_HAVE_CPU_DEVICES ? ON_CPU : 0);
    if (kinds == 0) {
        print_error("FERRY_TEST_DEVICES is \"%s\". Give a list of gpu, cpu and host.\n", list);
        return false;
    }
    for (unsigned kind = 0; kind < COUNT_OF(kind_names); kind++) {
        devices[kind] = kinds & (1U << kind) ? ferry_device_find(kind_names[kind]) : NULL;
        if (!devices[kind] && (required & (1U << kind))) {
            print_error("No %s to test: %s\n", kind_names[kind], ferry_last_error());
            return false;
        }
    }
    return true;
}

static bool any_matches(const char *pattern) {
    bool matches = false;
    for (size_t i = 0; i < run_count; i++) {
        matches |= fnmatch(pattern, runs[i].name, 0) == 0;
    }
    return matches;
}

/* A run in which nothing was tested must not pass. */
static int run_chosen(const char *topic, const char *pattern) {
    if (pattern && !any_matches(pattern)) {
        print_error("No test matches \"%s\" on the devices that are present.\n", pattern);
        return EXIT_FAILURE;
    }
    cmocka_set_test_filter(pattern);
    /* cmocka_run_group_tests() takes only an array whose size the compiler knows. */
    if (_cmocka_run_group_tests(topic ? topic : "all", units, run_count, NULL, NULL) != 0) {
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < run_count; i++) {
        if (runs[i].completed) {
            return EXIT_SUCCESS;
        }
    }
    print_error("Every test was skipped, or needs a device that is absent.\n");
    return EXIT_SKIPPED;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], CHILD_OPTION) == 0) {
        return child_main(argv[2]);
    }
    const char *topic = argc > 1 ? argv[1] : NULL;
    ferry_device *devices[COUNT_OF(kind_names)];
    if (!choose_devices(devices)) {
        return EXIT_FAILURE;
    }

    bool topic_exists = false;
    for (const test_definition *test = definitions; test < definitions + definition_count; test++) {
        if (topic && strcmp(topic, test->topic) != 0) {
            continue;
        }
        topic_exists = true;
        if (test->kinds == 0) {
            add_run(test, NULL);
        }
        for (unsigned kind = 0; kind < COUNT_OF(kind_names); kind++) {
            if (devices[kind] && (test->kinds & (1U << kind))) {
                add_run(test, devices[kind]);
            }
        }
    }
    if (!topic_exists) {
        print_error("No such topic in this suite. Usage: %s [TOPIC [PATTERN]]\n", argv[0]);
        return EXIT_FAILURE;
    }
    return run_chosen(topic, argc > 2 ? argv[2] : NULL);
}

bool can_pin(void) {
    return TEST_HAVE_CUDA || properties_of(ferry_device_get(0)).kind != FERRY_DEVICE_GPU;
}

void require_pinning(void) {
    if (!can_pin()) {
        skip();
    }
}
