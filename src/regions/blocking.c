/* Ferry gives a region its values, its pointers and its temporaries. libomptarget maps the rest, as
 * for a `target data` around the region, and so keeps the reference counts. */
#include "regions/blocking.h"

#include "regions/claims.h"
#include "regions/grid.h"
#include "regions/libomptarget.h"
#include "regions/room.h"
#include "regions/running.h"
#include "regions/temporaries.h"

#include <string.h>

/* The entries that libomptarget maps. It passes over those that look like literals. */
typedef struct counted_entries {
    bool is_needed;
    bool copies; /* to a twin that may be present */
    int64_t types[ferry_most_entries];
    void *bases[ferry_most_entries];
} counted_entries;

static void choose_counted(counted_entries *counted, const ferry_kernel_arguments *arguments,
                           ferry_entry_set temporaries) {
    const ferry_map_list maps = ferry_maps_of(arguments);
    const ferry_map_list *list = &maps;
    counted->is_needed = counted->copies = false;
    for (size_t i = 0; i < arguments->count; i++) {
        int64_t type = list->types[i];
        bool is_own = (type & is_literal) != 0 || ferry_set_has(temporaries, i);
        bool gives_address = (type & is_parameter) != 0 && list->sizes[i] > 0;
        counted->bases[i] = arguments->bases[i];
        counted->types[i] = is_own ? is_literal : type | (gives_address ? returns_address : 0);
        counted->is_needed |= !is_own && (list->sizes[i] > 0 || !ferry_is_plain_entry(list, i) ||
                                          (type & must_be_present) != 0);
        counted->copies |= !is_own && ((type & always) != 0 || !ferry_is_plain_entry(list, i));
    }
}

static void write_parameters(uint64_t *words, const ferry_device *device,
                             const ferry_kernel_arguments *arguments,
                             const ferry_temporaries *temporaries, const counted_entries *counted,
                             const ferry_known_twins *known) {
    for (size_t i = 0; i < arguments->count; i++) {
        if ((arguments->types[i] & is_parameter) == 0) {
            continue;
        }
        if ((arguments->types[i] & is_literal) != 0) {
            *words++ = (uintptr_t)arguments->bases[i];
        } else if (ferry_set_has(temporaries->by_value, i)) {
            *words = 0;
            memcpy(words++, arguments->values[i], (size_t)arguments->sizes[i]);
        } else if (ferry_set_has(temporaries->entries, i)) {
            *words++ = ferry_parameter_for(arguments, i, temporaries->addresses[i]);
        } else if (arguments->sizes[i] > 0) {
            *words++ = (uintptr_t)counted->bases[i];
        } else if (ferry_set_has(known->found, i)) {
            *words++ = ferry_parameter_for(arguments, i, known->addresses[i]);
        } else {
            *words++ = ferry_parameter_for(arguments, i,
                                           ferry_look_up_pointer(arguments->values[i], device));
        }
    }
}

static ferry_entry_set private_copies(const ferry_map_list *list) {
    ferry_entry_set found = 0;
    for (size_t i = 0; i < list->count; i++) {
        found |= (ferry_entry_set)ferry_is_private_copy(list->types[i]) << i;
    }
    return found;
}

/* It is all or none of those that the facts allow. Each must be a short temporary. */
static ferry_entry_set passed_by_value(const ferry_program_region *region,
                                       const ferry_kernel_arguments *arguments,
                                       ferry_entry_set temporaries) {
    const ferry_map_list list = ferry_maps_of(arguments);
    const ferry_entry_set entries = ferry_entries_for(&list, region->facts.by_value);
    bool all_suit = (entries & ~temporaries) == 0;
    FERRY_FOR_EACH_ENTRY(entry, entries) {
        all_suit &= list.sizes[entry] <= (int64_t)sizeof(uint64_t) &&
                    list.begins[entry] == arguments->bases[entry];
    }
    return all_suit ? entries : 0;
}

static void launch_and_wait(ferry_region_launch *launch, const ferry_program_region *region,
                            const omp_location *location, const ferry_kernel_arguments *arguments,
                            ferry_temporaries *temporaries, const ferry_known_twins *known) {
    ferry_channel *channel = temporaries->channel;
    counted_entries counted;
    choose_counted(&counted, arguments, temporaries->entries);
    if (counted.copies || !ferry_keeps_all_pointers(region)) {
        const ferry_map_list *list = temporaries->list;
        ferry_reveal_twins(region->number, list,
                           temporaries->entries | ferry_kept_entries(list, &region->facts));
    }
    ferry_finish_regions_apart_from(counted.copies ? NULL : channel);
    if (counted.is_needed) {
        ferry_map_list list = *temporaries->list;
        list.types = counted.types;
        ferry_before_mapping(region->number, list);
        ferry_real_begin(location, region->number, (int32_t)arguments->count, counted.bases,
                         arguments->values, arguments->sizes, counted.types, arguments->names,
                         NULL);
    }
    bool is_signalled = ferry_is_worth_a_signal(launch, region);
    bool needs_scratch = is_signalled || ferry_reduces_across_teams(region);
    channel->reply->signal = 0;
    write_parameters(launch->words + ferry_first_argument_word, region->device, arguments,
                     temporaries, &counted, known);
    size_t start = temporaries->by_value != 0 ? ferry_by_value_offset : 0;
    ferry_give_scratch(launch, needs_scratch ? (char *)channel->scratch + start : NULL);
    ferry_launch_on_channel(channel, &launch->shape, launch->words);
    ferry_finish_temporaries(temporaries, is_signalled);
    if (counted.is_needed) {
        ferry_real_end(location, region->number, (int32_t)arguments->count, arguments->bases,
                       arguments->values, arguments->sizes, counted.types, arguments->names, NULL);
    }
}

/* Returns false if the pool has no room. */
static bool run_to_end(ferry_channel *channel, ferry_region_launch *launch,
                       const ferry_program_region *region, const omp_location *location,
                       const ferry_kernel_arguments *arguments, const ferry_known_twins *known) {
    ferry_claim claim = {
        .number = region->number, .list = ferry_maps_of(arguments), .is_hidden = true};
    const ferry_map_list *list = &claim.list;
    claim.sole = ferry_may_be_temporaries(list, arguments->bases);
    claim.whole = ferry_entries_for(list, region->facts.results);
    ferry_begin_claim(&claim);
    ferry_temporaries temporaries;
    temporaries.channel = channel;
    temporaries.list = list;
    temporaries.entries = private_copies(list) | claim.sole;
    temporaries.results = claim.whole;
    temporaries.by_value = passed_by_value(region, arguments, claim.sole);
    bool has_room = ferry_make_temporaries(&temporaries);
    if (has_room) {
        launch_and_wait(launch, region, location, arguments, &temporaries, known);
    }
    ferry_end_claim(&claim);
    return has_room;
}

const char *ferry_run_region(const ferry_program_region *region, const omp_location *location,
                             const ferry_kernel_arguments *arguments, bool must_end) {
    ferry_region_launch launch;
    const char *obstacle = ferry_plan_region(&launch, region, arguments);
    if (obstacle != NULL) {
        return obstacle;
    }
    ferry_channel *channel = ferry_take_channel(region->device);
    if (channel == NULL) {
        return "there was no memory for a stream";
    }
    const ferry_map_list list = ferry_maps_of(arguments);
    ferry_known_twins known;
    ferry_hold_mappings(&known, region->number, &list);
    bool has_run = !must_end && ferry_leave_running(channel, &launch, region, arguments, &known);
    ferry_release_mappings();
    has_run = has_run || run_to_end(channel, &launch, region, location, arguments, &known);
    ferry_return_channel(channel);
    return has_run ? NULL : "the pool had no room for its temporaries";
}
