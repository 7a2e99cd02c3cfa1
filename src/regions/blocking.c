/* Ferry gives a region its values, its pointers and its temporaries. libomptarget maps the rest, as
 * for a `target data` around the region, and so keeps the reference counts. */
#include "regions/blocking.h"

#include "regions/claims.h"
#include "regions/grid.h"
#include "regions/libomptarget.h"
#include "regions/room.h"
#include "regions/temporaries.h"

/* The entries that libomptarget maps. It passes over those that look like literals. */
typedef struct counted_entries {
    bool is_needed;
    int64_t types[ferry_most_entries];
    void *bases[ferry_most_entries];
} counted_entries;

static void choose_counted(counted_entries *counted, const ferry_kernel_arguments *arguments,
                           ferry_entry_set temporaries) {
    const ferry_map_list maps = ferry_maps_of(arguments);
    const ferry_map_list *list = &maps;
    counted->is_needed = false;
    for (size_t i = 0; i < arguments->count; i++) {
        int64_t type = list->types[i];
        bool is_own = (type & is_literal) != 0 || ferry_set_has(temporaries, i);
        bool gives_address = (type & is_parameter) != 0 && list->sizes[i] > 0;
        counted->bases[i] = arguments->bases[i];
        counted->types[i] = is_own ? is_literal : type | (gives_address ? returns_address : 0);
        counted->is_needed |= !is_own && (list->sizes[i] > 0 || !ferry_is_plain_entry(list, i) ||
                                          (type & must_be_present) != 0);
    }
}

static void write_parameters(uint64_t *words, const ferry_device *device,
                             const ferry_kernel_arguments *arguments,
                             const ferry_temporaries *temporaries, const counted_entries *counted) {
    for (size_t i = 0; i < arguments->count; i++) {
        if ((arguments->types[i] & is_parameter) == 0) {
            continue;
        }
        if ((arguments->types[i] & is_literal) != 0) {
            *words++ = (uintptr_t)arguments->bases[i];
        } else if (ferry_set_has(temporaries->entries, i)) {
            *words++ = ferry_parameter_for(arguments, i, temporaries->addresses[i]);
        } else if (arguments->sizes[i] > 0) {
            *words++ = (uintptr_t)counted->bases[i];
        } else {
            *words++ = ferry_parameter_for(arguments, i,
                                           ferry_look_up_pointer(arguments->values[i], device));
        }
    }
}

/* Firstprivate entries, and those that the facts call results, which they number as parameters. */
static void classify(ferry_temporaries *temporaries, const ferry_region_facts *facts) {
    const ferry_map_list *list = temporaries->list;
    temporaries->entries = temporaries->results = 0;
    for (size_t i = 0, parameter = 0; i < list->count; i++) {
        bool is_copied = ferry_is_private_copy(list->types[i]);
        bool is_result =
            (list->types[i] & is_parameter) != 0 && ferry_set_has(facts->results, parameter++);
        temporaries->entries |= (ferry_entry_set)is_copied << i;
        temporaries->results |= (ferry_entry_set)is_result << i;
    }
}

static void launch_and_wait(ferry_region_launch *launch, const ferry_program_region *region,
                            const omp_location *location, const ferry_kernel_arguments *arguments,
                            ferry_temporaries *temporaries) {
    counted_entries counted;
    choose_counted(&counted, arguments, temporaries->entries);
    if (counted.is_needed) {
        ferry_map_list list = *temporaries->list;
        list.types = counted.types;
        ferry_before_mapping(region->number, list);
        ferry_real_begin(location, region->number, (int32_t)arguments->count, counted.bases,
                         arguments->values, arguments->sizes, counted.types, arguments->names,
                         NULL);
    }
    const ferry_channel *channel = temporaries->channel;
    ferry_stream *stream = channel->stream;
    bool is_signalled = ferry_is_worth_a_signal(launch, region);
    bool needs_scratch = is_signalled || ferry_reduces_across_teams(region);
    *channel->signal = 0;
    write_parameters(launch->words + ferry_first_argument_word, region->device, arguments,
                     temporaries, &counted);
    ferry_give_scratch(launch, needs_scratch ? channel->scratch : NULL);
    ferry_require_success(region->device,
                          stream->backend->launch_words(stream, &launch->shape, launch->words));
    ferry_finish_temporaries(temporaries, is_signalled);
    if (counted.is_needed) {
        ferry_real_end(location, region->number, (int32_t)arguments->count, arguments->bases,
                       arguments->values, arguments->sizes, counted.types, arguments->names, NULL);
    }
}

const char *ferry_run_region(const ferry_program_region *region, const omp_location *location,
                             const ferry_kernel_arguments *arguments) {
    ferry_region_launch launch;
    const char *obstacle = ferry_plan_region(&launch, region, arguments);
    if (obstacle != NULL) {
        return obstacle;
    }
    ferry_claim claim = {
        .number = region->number, .list = ferry_maps_of(arguments), .is_hidden = true};
    ferry_temporaries temporaries;
    temporaries.channel = ferry_take_channel(region->device);
    if (temporaries.channel == NULL) {
        return "there was no memory for a stream";
    }
    temporaries.list = &claim.list;
    classify(&temporaries, &region->facts);
    claim.sole = ferry_may_be_temporaries(&claim.list, arguments->bases);
    claim.whole = temporaries.results;
    ferry_begin_claim(&claim);
    temporaries.entries |= claim.sole;
    bool has_room = ferry_make_temporaries(&temporaries);
    if (has_room) {
        launch_and_wait(&launch, region, location, arguments, &temporaries);
    }
    ferry_end_claim(&claim);
    ferry_return_channel(temporaries.channel);
    return has_room ? NULL : "the pool had no room for its temporaries";
}
