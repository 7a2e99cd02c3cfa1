/* Reads a trace back with a strict JSON parser. */
#ifndef TEST_TRACE_TIMELINE_READING_H
#define TEST_TRACE_TIMELINE_READING_H

#include "support/test.h"

#include <jansson.h>

enum { PATH_BYTES = 128 };

typedef struct folder {
    char path[PATH_BYTES], setting[2 * PATH_BYTES];
} folder;

folder *new_folder(void);

/* The last of the folder's files, of which there must be `count`. */
json_t *read_traces(const folder *own, size_t count);

const char *text_of(const json_t *event, const char *key);
double number_of(const json_t *event, const char *key);
double end_of(const json_t *slice);

/* The event of that phase and name with `skip` such events before it in the file. The first gives
 * NULL if there is none. */
const json_t *find(const json_t *events, const char *phase, const char *name, size_t skip);
const json_t *get(const json_t *events, const char *phase, const char *name, size_t skip);

#endif
