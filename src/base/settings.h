/* The FERRY_ environment variables, which are read once. */
#ifndef FERRY_BASE_SETTINGS_H
#define FERRY_BASE_SETTINGS_H

#include <ferry/queue.h>

enum { ferry_min_stack_bytes = 16 << 10, ferry_max_stack_bytes = 64 << 20 };

/* A number of bytes, or a share of a whole that is not known yet. */
typedef struct ferry_amount {
    bool is_set, is_percent;
    size_t value;
} ferry_amount;

size_t ferry_amount_bytes(ferry_amount amount, size_t whole, size_t otherwise);

typedef struct ferry_pool_settings {
    ferry_amount budget, cache_limit;
} ferry_pool_settings;

typedef enum ferry_trace_mode {
    ferry_trace_off,
    ferry_trace_summary,
    ferry_trace_to_file
} ferry_trace_mode;

typedef struct ferry_settings {
    bool prints_errors, aborts_on_error;
    ferry_wait_mode wait_mode;
    bool prefers_streams;
    bool copies_through_openmp;
    bool takes_regions;
    uint32_t cpu_warp_width;
    size_t cpu_stack_bytes;
    bool cpu_runs_gpu_algorithms;
    ferry_pool_settings pools, pinned;
    bool checks, synchronises;
    ferry_trace_mode trace;
    const char *trace_path; /* it ends in .json */
} ferry_settings;

/* A variable with a bad value keeps its default here, and fails ferry_settings_check(). */
const ferry_settings *ferry_settings_get(void);
ferry_status ferry_settings_check(const char *call);

/* Copies `text` without surrounding spaces and in lower case. False if it does not fit. */
bool ferry_normalise(char *word, size_t capacity, const char *text);

/* Whether a variable holds `word`, in any letter case and with any surrounding spaces. One
 * that is not set holds "". */
bool ferry_variable_is(const char *variable, const char *word);

/* False unless all of `text` is a decimal number that a size_t holds. */
bool ferry_parse_size(size_t *value, const char *text);

#endif
