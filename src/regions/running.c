#include "regions/running.h"

#include "base/process.h"

#include <pthread.h>
#include <stdlib.h>

/* In instructions of all threads. By estimate, an H100 needs some tens of microseconds for the
 * budget, and a clock of the program's can miss that much. */
enum { budget = 1 << 27, most_regions = 16, most_iterations_for_a_thread = 8 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(const ferry_channel *) unfinished;
static uint64_t spent;

/* The lock is held. */
static void forget_unfinished(void) {
    unfinished = NULL;
    spent = 0;
}

/* The lock is held. A fault ends the process now, as it would have in the region. */
static void finish(void) {
    const ferry_channel *channel = unfinished;
    if (channel != NULL && !channel->device->backend->is_reset(channel->device)) {
        ferry_require_success(channel->device, ferry_stream_wait(channel->stream));
    }
    forget_unfinished();
}

void ferry_finish_regions_apart_from(const ferry_channel *channel) {
    const ferry_channel *busy = unfinished;
    if (busy != NULL && busy != channel && !ferry_is_forked()) {
        pthread_mutex_lock(&lock);
        finish();
        pthread_mutex_unlock(&lock);
    }
}

void ferry_finish_regions(void) {
    ferry_finish_regions_apart_from(NULL);
}

void ferry_note_channel_finished(const ferry_channel *channel) {
    if (unfinished == channel) {
        pthread_mutex_lock(&lock);
        if (unfinished == channel) {
            forget_unfinished();
        }
        pthread_mutex_unlock(&lock);
    }
}

/* 0 if there is no bound. */
static uint64_t cost_of(const ferry_region_launch *launch, const ferry_program_region *region,
                        uint64_t iterations) {
    uint64_t threads = (uint64_t)launch->shape.blocks * launch->shape.threads;
    if (region->facts.instructions == 0 || ferry_reduces_across_teams(region) || iterations == 0 ||
        iterations > budget || threads > budget ||
        iterations > most_iterations_for_a_thread * threads) {
        return 0;
    }
    uint64_t cost = (iterations > threads ? iterations : threads) * region->facts.instructions;
    return cost > budget / most_regions ? cost : budget / most_regions;
}

/* Returns false if an entry is anything but a number or a hidden twin. */
static bool write_parameters(uint64_t *word, const ferry_region_facts *facts,
                             const ferry_kernel_arguments *arguments,
                             const ferry_known_twins *known) {
    const ferry_map_list list = ferry_maps_of(arguments);
    const ferry_entry_set pointers = ferry_entries_for(&list, facts->pointers);
    for (size_t i = 0; i < list.count; i++) {
        int64_t type = list.types[i];
        bool is_number = (type & is_literal) != 0 && !ferry_set_has(pointers, i);
        if (!is_number && (!ferry_set_has(known->hidden, i) || (type & always) != 0)) {
            return false;
        }
        if ((type & is_parameter) != 0) {
            *word++ = ferry_parameter_for(arguments, i, is_number ? NULL : known->addresses[i]);
        }
    }
    return true;
}

static void finish_at_exit(void) {
    (void)atexit(ferry_finish_regions);
}

/* Threads whose regions overlap would have to wait for each other's streams. */
bool ferry_leave_running(ferry_channel *channel, ferry_region_launch *launch,
                         const ferry_program_region *region,
                         const ferry_kernel_arguments *arguments, const ferry_known_twins *known) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    uint64_t cost = cost_of(launch, region, arguments->iterations);
    if (cost == 0 || !ferry_keeps_all_pointers(region) || ferry_channels_have_overlapped() ||
        !write_parameters(launch->words + ferry_first_argument_word, &region->facts, arguments,
                          known)) {
        return false;
    }
    pthread_once(&once, finish_at_exit);
    pthread_mutex_lock(&lock);
    if (unfinished != channel) {
        finish();
    }
    bool fits = spent + cost <= budget;
    if (fits) {
        ferry_give_scratch(launch, NULL);
        ferry_launch_on_channel(channel, &launch->shape, launch->words);
        unfinished = channel;
        spent += cost;
    }
    pthread_mutex_unlock(&lock);
    return fits;
}
