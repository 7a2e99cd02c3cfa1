/* After each copy of Ferry's, libomptarget updates the first byte. That makes it put back the
 * attached pointers in the whole of that mapping, which only it knows. */
#include "regions/transfers.h"

#include "copy/tuning.h"
#include "regions/catalogue.h"
#include "regions/channel.h"
#include "regions/claims.h"
#include "regions/mappings.h"
#include "regions/queued.h"

enum { strided = first_structural_bit };

static ferry_entry_set having(const ferry_map_list *list, ferry_entry_set among, int64_t bits) {
    FERRY_FOR_EACH_ENTRY(entry, among) {
        among &= ~((ferry_entry_set)((list->types[entry] & bits) == 0) << entry);
    }
    return among;
}

static ferry_entry_set entries_from(const ferry_map_list *list, int64_t least_bytes) {
    ferry_entry_set found = 0;
    for (size_t i = 0; list->count <= ferry_most_entries && i < list->count; i++) {
        if (ferry_has_mapper(list, i) || (list->types[i] >> strided & 1) != 0) {
            return 0;
        }
        bool suits = ferry_maps_bytes(list, i) && list->sizes[i] >= least_bytes &&
                     ferry_stands_alone(list, NULL, i);
        found |= (ferry_entry_set)suits << i;
    }
    return found;
}

/* NULL if the entries are left to libomptarget. */
static ferry_device *gpu_for(ferry_entry_set entries, int number) {
    ferry_device *device = entries != 0 ? ferry_gpu_for_constructs(number) : NULL;
    return device != NULL && ferry_obstacle_on(device) == NULL ? device : NULL;
}

static ferry_channel *channel_for(ferry_entry_set entries, int number) {
    ferry_device *device = gpu_for(entries, number);
    return device != NULL ? ferry_take_channel(device) : NULL;
}

/* Returns false, having copied nothing, unless all of the entry is present. */
static bool copy(ferry_channel *channel, const ferry_map_list *list, size_t entry, bool is_upload) {
    char *host = list->begins[entry];
    size_t bytes = (size_t)list->sizes[entry];
    char *twin = ferry_look_up_range(host, bytes, channel->device->omp_number);
    if (twin == NULL || twin == host) {
        return false;
    }
    ferry_copy_mapped(channel, host, twin, bytes, is_upload);
    return true;
}

void ferry_update_data(FERRY_DATA_PARAMETERS) {
    const ferry_map_list list = FERRY_MAP_LIST(types);
    ferry_entry_set entries =
        having(&list, entries_from(&list, ferry_staged_from_bytes), to_device | to_host);
    ferry_channel *channel = channel_for(entries, (int)number);
    int64_t left[ferry_most_entries];
    for (size_t i = 0; channel != NULL && i < list.count; i++) {
        int64_t direction = types[i] & (to_device | to_host);
        bool is_copied = ferry_set_has(entries, i) && direction != (to_device | to_host) &&
                         copy(channel, &list, i, direction == to_device);
        left[i] = is_copied ? 1 : sizes[i];
    }
    ferry_real_update(FERRY_DATA_ARGUMENTS(channel != NULL ? left : sizes, types));
    if (channel != NULL) {
        ferry_return_channel(channel);
    }
}

/* Whether a member is copied depends on its struct's reference count. */
static ferry_entry_set mappings_from(const ferry_map_list *list, int64_t least_bytes) {
    ferry_entry_set entries = entries_from(list, least_bytes);
    FERRY_FOR_EACH_ENTRY(entry, entries) {
        int64_t type = list->types[entry];
        entries &=
            ~((ferry_entry_set)(ferry_is_member(type) || (type & is_implicit) != 0) << entry);
    }
    return entries;
}

/* The entries whose twins' addresses a data construct neither hands out nor attaches. */
static ferry_entry_set kept_by_entering(const ferry_map_list *list) {
    ferry_entry_set kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        bool is_kept = ferry_is_plain_entry(list, i) && (list->types[i] & returns_address) == 0;
        kept |= (ferry_entry_set)is_kept << i;
    }
    return kept;
}

void ferry_enter_data(FERRY_DATA_PARAMETERS) {
    ferry_claim claim = {.number = (int)number, .list = FERRY_MAP_LIST(types)};
    const ferry_map_list *list = &claim.list;
    if (list->count > ferry_most_entries) {
        ferry_forget_mappings(claim.number, list, bases);
        ferry_begin_claim(&claim);
        ferry_real_begin(FERRY_DATA_ARGUMENTS(sizes, types));
        ferry_end_claim(&claim);
        return;
    }
    claim.sole = mappings_from(list, 1);
    claim.sole = gpu_for(claim.sole, claim.number) != NULL ? claim.sole : 0;
    if (claim.sole != 0) {
        ferry_load_images(claim.number);
    }
    ferry_begin_claim(&claim);
    ferry_entry_set added = 0;
    FERRY_FOR_EACH_ENTRY(entry, claim.sole) {
        added |= (ferry_entry_set)(ferry_look_up(begins[entry], claim.number) == NULL) << entry;
    }
    ferry_entry_set uploads =
        having(list, claim.sole & mappings_from(list, ferry_staged_from_bytes), to_device);
    ferry_channel *channel = channel_for(uploads, claim.number);
    uploads = channel != NULL ? uploads : 0;
    int64_t without_copies[ferry_most_entries];
    for (size_t i = 0; uploads != 0 && i < list->count; i++) {
        without_copies[i] = types[i] & ~(int64_t)(ferry_set_has(uploads, i) ? to_device : 0);
    }
    void *host_bases[ferry_most_entries]; /* libomptarget puts the twins that it hands out there */
    for (size_t i = 0; i < list->count; i++) {
        host_bases[i] = bases[i];
    }
    ferry_real_begin(FERRY_DATA_ARGUMENTS(sizes, uploads != 0 ? without_copies : types));
    FERRY_FOR_EACH_ENTRY(entry, uploads) {
        const int64_t left = copy(channel, list, entry, true) ? 1 : sizes[entry];
        ferry_real_update(location, number, 1, (void *[]){begins[entry]}, &begins[entry], &left,
                          (const int64_t[]){to_device}, NULL, NULL);
    }
    ferry_count_entering(claim.number, list, host_bases, added);
    ferry_reveal_twins(claim.number, list, kept_by_entering(list));
    ferry_end_claim(&claim);
    if (channel != NULL) {
        ferry_return_channel(channel);
    }
}

/* Those that may be copied back. A construct that is under way has a reference too. */
static ferry_entry_set downloads_of(int number, const ferry_map_list *list) {
    ferry_entry_set entries = having(list, mappings_from(list, ferry_staged_from_bytes), to_host);
    FERRY_FOR_EACH_ENTRY(entry, entries) {
        entries &= ~((ferry_entry_set)ferry_is_claimed(number, list, entry) << entry);
    }
    return entries;
}

void ferry_exit_data(FERRY_DATA_PARAMETERS) {
    ferry_claim claim = {.number = (int)number, .list = FERRY_MAP_LIST(types), .is_leaving = true};
    const ferry_map_list *list = &claim.list;
    claim.sole = downloads_of(claim.number, list);
    ferry_begin_claim(&claim);
    const ferry_entry_set downloads =
        (claim.sole & ferry_count_leaving(claim.number, list, bases)) |
        having(list, claim.sole, always);
    ferry_channel *channel = channel_for(downloads, claim.number);
    ferry_begin_unmapping();
    int64_t left[ferry_most_entries];
    for (size_t i = 0; channel != NULL && i < list->count; i++) {
        left[i] = ferry_set_has(downloads, i) && copy(channel, list, i, false) ? 1 : sizes[i];
    }
    ferry_real_end(FERRY_DATA_ARGUMENTS(channel != NULL ? left : sizes, types));
    ferry_end_unmapping();
    ferry_end_claim(&claim);
    if (channel != NULL) {
        ferry_return_channel(channel);
    }
}
