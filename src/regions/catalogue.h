/* What Ferry knows of each of the program's own regions on each GPU. */
#ifndef FERRY_REGIONS_CATALOGUE_H
#define FERRY_REGIONS_CATALOGUE_H

#include "core/region_facts.h"
#include "launch/abi.h"

/* Whether $FERRY_REGIONS lets Ferry launch them, and copy their data. */
bool ferry_takes_regions(void);

/* Prints it once, at a region of the program's, which may never call Ferry to hear of it. */
void ferry_print_bad_setting(const void *id);

/* The GPU that has OpenMP's `number`, or NULL. It starts the search for devices. */
ferry_device *ferry_gpu_for_constructs(int number);

/* Why Ferry leaves all constructs on that GPU to libomptarget, or NULL. */
const char *ferry_obstacle_on(const ferry_device *device);

/* What LLVM calls a region's kernel environment. */
typedef struct ferry_llvm_kernel {
    uint8_t unused[2];
    uint8_t mode;
    int32_t min_threads, max_threads, min_teams, max_teams, record_bytes;
#if __clang_major__ < 23
    int32_t records; /* later there is one for each team */
#endif
    const void *pointers[2];
} ferry_llvm_kernel;

typedef struct ferry_program_region {
    const void *id;
    int number;
    ferry_device *device; /* NULL for a CPU, and for one of Ferry's own kernels */
    ferry_region_facts facts;
    ferry_llvm_kernel original; /* if the facts have an obstacle, so that LLVM's own code runs */
    ferry_loaded_kernel loaded;
    char obstacle[200]; /* why it is left to libomptarget, or "" */
    struct ferry_program_region *next;
} ferry_program_region;

static inline bool ferry_runs_original(const ferry_program_region *region) {
    return region->facts.obstacle[0] != '\0';
}

static inline bool ferry_reduces_across_teams(const ferry_program_region *region) {
    return region->facts.record_bytes != 0 || region->original.record_bytes != 0;
}

/* The first loads it if it is new, and returns NULL if memory has run out. The second does nothing
 * slow, and returns NULL if it is new. */
const ferry_program_region *ferry_load_region(const void *id, int number);
const ferry_program_region *ferry_known_region(const void *id, int number);

#endif
