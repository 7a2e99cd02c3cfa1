#include "reading.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static glob_t files_in(const folder *own) {
    char pattern[2 * PATH_BYTES];
    glob_t found = {0};
    (void)snprintf(pattern, sizeof pattern, "%s/*", own->path);
    (void)glob(pattern, 0, NULL, &found);
    return found;
}

static void remove_folder(void *own) {
    glob_t found = files_in(own);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        unlink(found.gl_pathv[i]);
    }
    globfree(&found);
    rmdir(((folder *)own)->path);
}

folder *new_folder(void) {
    folder *made = host_zeros(sizeof *made);
    (void)snprintf(made->path, sizeof made->path, "%s/ferry-trace-XXXXXX", P_tmpdir);
    expect_made(mkdtemp(made->path));
    after_test(remove_folder, made);
    (void)snprintf(made->setting, sizeof made->setting, "FERRY_TRACE= %s/Run.JSON ", made->path);
    return made;
}

static void release_json(void *value) {
    json_decref(value);
}

json_t *read_traces(const folder *own, size_t count) {
    glob_t found = files_in(own);
    json_t *events = NULL;
    assert_int_equal(found.gl_pathc, count);
    for (size_t i = 0; i < count; i++) {
        json_error_t error;
        events = json_load_file(found.gl_pathv[i], JSON_REJECT_DUPLICATES, &error);
        if (events == NULL) {
            fail_msg("line %d: %s", error.line, error.text);
        }
        after_test(release_json, events);
    }
    globfree(&found);
    return events;
}

const char *text_of(const json_t *event, const char *key) {
    return expect_made((void *)json_string_value(json_object_get(event, key)));
}

double number_of(const json_t *event, const char *key) {
    assert_true(json_is_number(json_object_get(event, key)));
    return json_number_value(json_object_get(event, key));
}

double end_of(const json_t *slice) {
    return number_of(slice, "ts") + number_of(slice, "dur");
}

const json_t *find(const json_t *events, const char *phase, const char *name, size_t skip) {
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (strcmp(text_of(event, "ph"), phase) == 0 && strcmp(text_of(event, "name"), name) == 0 &&
            skip-- == 0) {
            return event;
        }
    }
    return NULL;
}

const json_t *get(const json_t *events, const char *phase, const char *name, size_t skip) {
    return expect_made((void *)find(events, phase, name, skip));
}
