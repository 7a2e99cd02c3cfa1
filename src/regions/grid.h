/* Checks one launch of a region, and chooses its teams and threads. */
#ifndef FERRY_REGIONS_GRID_H
#define FERRY_REGIONS_GRID_H

#include "backend/stream.h"
#include "regions/catalogue.h"
#include "regions/maps.h"

/* For a reduction across teams. Each stream that runs regions has its own. */
enum { ferry_region_scratch_bytes = 1 << 20 };

/* What a blocking region's launch writes on the host. */
typedef struct ferry_region_reply {
    _Atomic uint64_t signal;
    uint64_t results[ferry_most_entries];
} ferry_region_reply;

/* Returns NULL if the device has no room. It is freed through the back end. `reply` is pinned, or
 * NULL. */
void *ferry_make_region_scratch(const ferry_device *device, ferry_region_reply *reply);

/* A scratch with a reply has a second start, for a launch that passes its results by value. */
enum { ferry_by_value_offset = ferry_region_records_offset / 2 };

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

static inline bool ferry_keeps_all_pointers(const ferry_program_region *region) {
    return !ferry_runs_original(region) && (region->facts.pointers & ~region->facts.kept) == 0;
}

/* The entries whose twins' addresses a region gives to nobody. */
static inline ferry_entry_set ferry_kept_entries(const ferry_map_list *list,
                                                 const ferry_region_facts *facts) {
    ferry_entry_set kept = ferry_entries_for(list, facts->kept);
    for (size_t i = 0; i < list->count; i++) {
        kept |= (ferry_entry_set)((list->types[i] & is_parameter) == 0) << i;
        kept &= ~((ferry_entry_set)!ferry_is_plain_entry(list, i) << i);
    }
    return kept;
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
