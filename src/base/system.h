/* What Linux says about the host. */
#ifndef FERRY_BASE_SYSTEM_H
#define FERRY_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void ferry_system_model(char *model, size_t capacity);
size_t ferry_system_memory_total(void);
size_t ferry_system_memory_free(void);

/* The addresses of the program, or of one shared library. */
typedef struct ferry_loaded_file {
    uintptr_t begin, end;
    bool is_program;
} ferry_loaded_file;

/* All zeros if there is none. */
ferry_loaded_file ferry_file_holding(const void *address);

static inline bool ferry_file_holds(ferry_loaded_file file, const void *address) {
    return (uintptr_t)address - file.begin < file.end - file.begin;
}

bool ferry_is_host_code(const void *address);

/* Whether a loaded file other than this one uses a symbol that starts with one of `prefixes`, which
 * end with NULL. */
bool ferry_another_file_imports(const char *const *prefixes);

/* How many libraries have been loaded and unloaded so far. */
typedef struct ferry_file_counts {
    uint64_t loaded, unloaded;
} ferry_file_counts;
ferry_file_counts ferry_count_files(void);

/* For a wrapper of OpenMP's runtime, which has no way to fail. It aborts if `memory` is NULL, as
 * that runtime would. */
__attribute__((returns_nonnull)) void *ferry_need(void *memory);

#endif
