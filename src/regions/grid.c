#include "regions/grid.h"

#include "backend/run.h"
#include "device/device.h"

#include <ferry/detail/item.h>
#include <stdalign.h>

enum {
    usual_threads = 128, /* which Clang builds into a region's schedule */
    threads_in_a_unit = 2048,
    teams_in_a_unit = 32,
    registers_in_a_unit = 65536,
    register_granule = 8,
    iterations_for_a_thread = 4, /* of a loop that is long enough to fill the GPU */
    libomptarget_teams = 3200
};

void *ferry_make_region_scratch(const ferry_device *device, ferry_region_reply *reply) {
    void *scratch = NULL;
    if (device->backend->allocate(&scratch, device, ferry_region_scratch_bytes, false) != NULL) {
        return NULL;
    }
    struct {
        ferry_region_scratch plain;
        alignas(ferry_by_value_offset) ferry_region_scratch by_value;
    } header = {.plain = {.records = (char *)scratch + ferry_region_records_offset}};
    if (reply != NULL) {
        header.plain.signal = header.by_value.signal = (uint64_t *)&reply->signal;
        header.by_value.results = reply->results;
    }
    if (!ferry_copy_now((ferry_copy_side){.device = device, .pointer = scratch},
                        (ferry_copy_side){.device = ferry_host_device(), .pointer = &header},
                        sizeof header)) {
        device->backend->free(device, scratch, false);
        return NULL;
    }
    return scratch;
}

static const char *obstacle_in(const ferry_program_region *region,
                               const ferry_kernel_arguments *arguments) {
    if (arguments->version != ferry_known_arguments_version) {
        return "it was compiled for an OpenMP runtime interface that Ferry does not know";
    }
    if (arguments->count > ferry_most_entries) {
        return "it has more than 64 variables and map clauses";
    }
    const ferry_map_list list = ferry_maps_of(arguments);
    size_t parameters = ferry_first_argument_word;
    for (size_t i = 0; i < list.count; i++) {
        if (ferry_has_mapper(&list, i)) {
            return "it has a mapper";
        }
        if ((list.types[i] & (is_literal | through_pointer)) == (is_literal | through_pointer)) {
            return "it has a lambda that captures a reference or a pointer";
        }
        if ((list.types[i] & (is_private | attaches)) == (is_private | attaches)) {
            return "it has a private pointer that LLVM must attach";
        }
        parameters += (list.types[i] & is_parameter) != 0;
    }
    if (arguments->shared_bytes != 0) {
        return "it asks for dynamic shared memory";
    }
    return parameters == region->facts.parameters ? NULL : "its parameters are not as expected";
}

/* A limit of 0 is none. */
static size_t within(size_t value, size_t limit) {
    return limit != 0 && limit < value ? limit : value;
}

static size_t threads_for(const ferry_program_region *region, int32_t asked) {
    size_t built = region->facts.max_threads;
    size_t unasked = built != 0 ? built : usual_threads;
    return asked > 0 ? within((size_t)asked, built) : unasked;
}

static size_t resident_teams(const ferry_program_region *region, size_t threads) {
    size_t registers = __builtin_align_up(region->loaded.registers, register_granule);
    size_t fit = within(threads_in_a_unit, registers != 0 ? registers_in_a_unit / registers : 0);
    return region->device->compute_units *
           within(fit > threads ? fit / threads : 1, teams_in_a_unit);
}

/* A team that counts itself as ended keeps the next one waiting. Those of a reduction do anyway. */
bool ferry_is_worth_a_signal(const ferry_region_launch *launch,
                             const ferry_program_region *region) {
    return region->facts.signals != 0 &&
           (ferry_reduces_across_teams(region) ||
            launch->shape.blocks <= resident_teams(region, launch->shape.threads));
}

/* Each team of a reduction adds a record that the last must read, so it has no more than can run at
 * once. */
static size_t teams_for(const ferry_program_region *region, size_t threads, uint64_t iterations) {
    size_t units = region->device->compute_units;
    size_t resident = resident_teams(region, threads);
    if (iterations == 0) {
        return resident;
    }
    size_t chunks = ferry_detail_divide_up(iterations, threads);
    bool reduces = region->facts.record_bytes != 0;
    size_t least = within(chunks, reduces ? within(4 * units, resident) : resident);
    size_t teams = within(chunks / iterations_for_a_thread, reduces ? resident : 0);
    teams = teams > least ? teams : least;
    /* Clang's count goes a whole round past the end, and must not overflow sooner than it would
     * without Ferry. */
    bool may_overflow = region->facts.counts_in_32_bits != 0 && iterations > INT32_MAX / 2;
    return within(teams, may_overflow ? libomptarget_teams : 0);
}

/* The original gets the grid that its code expects of libomptarget. Outside its parallel regions a
 * generic kernel runs in a warp of its own, and each team takes one iteration at a time. */
enum { generic_mode = 1, spmd_mode = 2, warp_width = 32 };

static size_t original_threads(const ferry_program_region *region, int32_t asked) {
    const ferry_llvm_kernel *own = &region->original;
    size_t threads = own->min_threads > usual_threads ? (size_t)own->min_threads : usual_threads;
    threads = asked > 0 ? (size_t)asked + (own->mode == generic_mode ? warp_width : 0) : threads;
    return within(threads, own->max_threads > 0 ? (size_t)own->max_threads : 0);
}

static size_t original_teams(const ferry_program_region *region, size_t threads,
                             uint64_t iterations) {
    size_t for_a_team = region->original.mode == spmd_mode ? threads : 1;
    return within(libomptarget_teams, ferry_detail_divide_up(iterations, for_a_team));
}

static size_t original_record_bytes(const ferry_program_region *region, size_t records) {
#if __clang_major__ < 23
    records = (size_t)region->original.records;
#endif
    return (size_t)region->original.record_bytes * records;
}

const char *ferry_plan_region(ferry_region_launch *launch, const ferry_program_region *region,
                              const ferry_kernel_arguments *arguments) {
    const char *obstacle =
        region->obstacle[0] != '\0' ? region->obstacle : obstacle_in(region, arguments);
    if (obstacle != NULL) {
        return obstacle;
    }
    bool is_original = ferry_runs_original(region);
    size_t threads = (is_original ? original_threads : threads_for)(region, arguments->threads[0]);
    threads =
        within(within(threads, region->loaded.max_group_size), region->device->max_group_size);
    /* A region without a teams construct asks for -1. */
    size_t teams = arguments->teams[0] > 0 ? (size_t)arguments->teams[0] : 1;
    if (arguments->teams[0] == 0) {
        teams = (is_original ? original_teams : teams_for)(region, threads, arguments->iterations);
    }
    teams = within(teams, region->device->max_blocks);
    size_t scratch_bytes =
        is_original ? original_record_bytes(region, teams) : teams * region->facts.record_bytes;
    if (scratch_bytes >
        ferry_region_scratch_bytes - ferry_region_records_offset - ferry_by_value_offset) {
        return "its teams have more than 1 MiB to reduce";
    }
    launch->shape = (ferry_word_launch){&region->loaded, (uint32_t)teams, (uint32_t)threads,
                                        region->facts.parameters};
    return NULL;
}
