/* What the plugin of offload/link leaves in a GPU's image for the runtime. */
#ifndef FERRY_CORE_REGION_FACTS_H
#define FERRY_CORE_REGION_FACTS_H

#include <stdint.h>

/* Each of the program's regions has facts, and may have a copy that needs no device runtime. Their
 * names are these, and then the region's. */
#define FERRY_REGION_FACTS_PREFIX "ferry_facts"
#define FERRY_REGION_COPY_PREFIX "ferry_copy"

/* One that has no such copy, and uses variables, has one that differs only in how it finds them. */
#define FERRY_REGION_REDIRECTED_PREFIX "ferry_redirected"

/* A note that a kernel or a copy waits for the kernel before it, and so may start early. */
#define FERRY_WAITS_PREFIX "ferry_waits"

/* A kernel has one parameter that its region does not name, which Ferry uses for scratch. From LLVM
 * 23 on that is the last, and a launch lists it among the arguments. Before, it is the first. */
enum { ferry_first_argument_word = __clang_major__ >= 23 ? 0 : 1 };

static inline uint32_t ferry_scratch_word(uint32_t parameters) {
    return ferry_first_argument_word == 0 ? parameters - 1 : 0;
}

typedef struct ferry_region_facts {
    /* These four have a bit for each argument. */
    uint64_t results;  /* only a reduction's last step uses it */
    uint64_t by_value; /* it is such a result, and a launch may pass its first value instead */
    uint64_t pointers; /* it is a pointer that the copy uses */
    uint64_t kept;     /* it is a pointer whose value the copy never gives away */
    /* The most that an iteration has. It is 0 if that is not known, or if the copy may use memory
     * that its arguments do not point to. */
    uint32_t instructions;
    uint32_t parameters;   /* with the one for scratch */
    uint32_t max_threads;  /* 0 if only the launch knows */
    uint32_t record_bytes; /* what each team adds to a reduction across teams, or 0 */
    uint32_t counts_in_32_bits;
    uint32_t signals;   /* whether it can tell the host of its end */
    char obstacle[100]; /* why there is no copy, or "" */
} ferry_region_facts;

/* The start of a region's scratch. The counters are 0 between launches. */
typedef struct ferry_region_scratch {
#if __clang_major__ >= 23 /* each starts as LLVM's own code expects */
    void *records, *llvm_memory;
    uint32_t reduced, llvm_zeros[3];
#else
    uint32_t reduced, llvm_counter;
    void *records; /* of the teams of a reduction */
#endif
    uint64_t *signal;  /* pinned, or NULL; the last team to end stores 1 there */
    uint64_t *results; /* pinned, with a word for each argument, if those are passed by value */
    uint32_t ended;
} ferry_region_scratch;

enum { ferry_region_records_offset = 256 };

/* Kernels that Ferry launches find a variable through a pointer that has this before its name. */
#define FERRY_VARIABLE_POINTER_PREFIX "ferry_pointer_to_"

/* It points to a list of these, which ends with zeros. */
#define FERRY_VARIABLE_LIST "ferry_variable_list"

typedef struct ferry_listed_variable {
    void **pointer;
    void *variable;
} ferry_listed_variable;

#endif
