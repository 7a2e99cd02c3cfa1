#include "test.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SETTINGS = 16, OUTPUT_BYTES = 4000 };

typedef struct environment {
    const char **entries;
    size_t count;
} environment;

static child_program *programs;

void register_child(child_program *program) {
    program->next = programs;
    programs = program;
}

int child_main(const char *name) {
    for (const child_program *program = programs; program; program = program->next) {
        if (strcmp(program->name, name) == 0) {
            program->body();
            return EXIT_SUCCESS;
        }
    }
    print_error("This suite has no child program called %s.\n", name);
    return EXIT_FAILURE;
}

static environment copy_environment(void) {
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    environment copy = {(const char **)host_zeros((count + MAX_SETTINGS) * sizeof(char *)), count};
    for (size_t i = 0; i < count; i++) {
        copy.entries[i] = environ[i];
    }
    return copy;
}

static void apply_setting(environment *variables, const char *setting) {
    size_t length = strcspn(setting, "=");
    size_t kept = 0;
    for (size_t i = 0; i < variables->count; i++) {
        const char *entry = variables->entries[i];
        if (strncmp(entry, setting, length) != 0 || entry[length] != '=') {
            variables->entries[kept++] = entry;
        }
    }
    if (setting[length] == '=') {
        variables->entries[kept++] = setting;
    }
    variables->entries[kept] = NULL;
    variables->count = kept;
}

static void apply_settings(environment *variables, const char *const *settings) {
    for (size_t i = 0; settings[i]; i++) {
        assert_true(i < MAX_SETTINGS / 2);
        apply_setting(variables, settings[i]);
    }
}

/* Gives the status that waitpid() reports. */
static int run_to_end(const child_program *program, environment variables, FILE *output) {
    char emulator[] = TEST_EMULATOR;
    char *path = expect_made(realpath("/proc/self/exe", NULL));
    after_test(free, path);
    char option[] = CHILD_OPTION;
    char *name = expect_made(strdup(program->name));
    after_test(free, name);
    char *words[] = {emulator, path, option, name, NULL};
    char **arguments = words + (emulator[0] == '\0');
    /* posix_spawn() does not write to the strings, whatever its type says. */
    union {
        const char **given;
        char **taken;
    } entries = {variables.entries};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
    pid_t child = 0;
    int error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, entries.taken);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(error, 0);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static const char *capture_child(int *status, const child_program *program,
                                 const ferry_device *device, const char *const *settings) {
    environment variables = copy_environment();
    /* Without this, cmocka does not print a failure that happens outside a test. */
    apply_setting(&variables, "CMOCKA_TEST_ABORT=1");
    char default_device[64];
    if (device) {
        (void)snprintf(default_device, sizeof default_device, "FERRY_DEVICE=%s",
                       ferry_device_name(device));
        apply_setting(&variables, default_device);
        if (properties_of(device).kind != FERRY_DEVICE_GPU) {
            apply_settings(&variables, TEST_WORDS(HIDE_GPUS));
        }
    }
    apply_settings(&variables, settings);

    FILE *output = expect_made(tmpfile());
    *status = run_to_end(program, variables, output);
    char *text = host_zeros(OUTPUT_BYTES);
    assert_true(pread(fileno(output), text, OUTPUT_BYTES - 1, 0) >= 0);
    (void)fclose(output);
    return text;
}

const char *run_aborting_child(const child_program *program, const ferry_device *device,
                               const char *const *settings, test_site site) {
    int status = 0;
    const char *text = capture_child(&status, program, device, settings);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT) {
        fail_at(site, "did not abort, and printed: %s", text);
    }
    return text;
}

const char *run_child(const child_program *program, const ferry_device *device,
                      const char *const *settings, test_site site) {
    int status = 0;
    const char *text = capture_child(&status, program, device, settings);
    if (WIFSIGNALED(status)) {
        fail_at(site, "died of signal %d and printed: %s", WTERMSIG(status), text);
    }
    if (WEXITSTATUS(status) != 0) {
        fail_at(site, "exited with %d and printed: %s", WEXITSTATUS(status), text);
    }
    return text;
}

void check_child(const child_program *program, const ferry_device *device,
                 const char *const *settings, test_site site) {
    const char *text = run_child(program, device, settings, site);
    if (*text != '\0') {
        fail_at(site, "printed: %s", text);
    }
}
