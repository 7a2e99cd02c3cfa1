/* Checks one launch of a region, and chooses its teams and threads. */
#ifndef FERRY_REGIONS_GRID_H
#define FERRY_REGIONS_GRID_H

#include "backend/stream.h"
#include "regions/catalogue.h"
#include "regions/maps.h"

/* For a reduction across teams. Each stream that runs regions has its own. */
enum { ferry_region_scratch_bytes = 1 << 20 };

/* Returns NULL if the device has no room. It is freed through the back end. `signal` is pinned, or
 * NULL. */
void *ferry_make_region_scratch(const ferry_device *device, void *signal);

typedef struct ferry_region_launch {
    ferry_word_launch shape;
    uint64_t words[1 + ferry_most_entries]; /* the parameters, with the scratch */
} ferry_region_launch;

/* It comes after the other parameters have been written. */
static inline void ferry_give_scratch(ferry_region_launch *launch, void *scratch) {
    launch->words[ferry_scratch_word((uint32_t)launch->shape.word_count)] = (uintptr_t)scratch;
}

/* Whether the launch should store to its scratch's signal when it ends. */
bool ferry_is_worth_a_signal(const ferry_region_launch *launch, const ferry_program_region *region);

/* Sets the shape. Returns NULL, or why this launch is left to libomptarget. */
const char *ferry_plan_region(ferry_region_launch *launch, const ferry_program_region *region,
                              const ferry_kernel_arguments *arguments);

static inline ferry_map_list ferry_maps_of(const ferry_kernel_arguments *arguments) {
    return (ferry_map_list){arguments->count, arguments->values, arguments->sizes, arguments->types,
                            arguments->mappers};
}

/* The parameter for an entry whose first byte is at `twin`. A pointer to nothing that is mapped
 * keeps its value. */
static inline uint64_t ferry_parameter_for(const ferry_kernel_arguments *arguments, size_t entry,
                                           const void *twin) {
    const void *base = (arguments->types[entry] & (through_pointer | is_literal)) == through_pointer
                           ? *(void **)arguments->bases[entry]
                           : arguments->bases[entry];
    return (uintptr_t)base +
           (twin != NULL ? (uintptr_t)twin - (uintptr_t)arguments->values[entry] : 0);
}

#endif
