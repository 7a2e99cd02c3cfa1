/* After each copy of Ferry's, libomptarget updates the first byte. That makes it put back the
 * attached pointers in the whole of that mapping, which only it knows. */
#include "regions/transfers.h"

#include "copy/tuning.h"
#include "regions/catalogue.h"
#include "regions/channel.h"
#include "regions/claims.h"
#include "regions/queued.h"

enum { strided = first_structural_bit };

static ferry_entry_set long_entries(const ferry_map_list *list, int64_t directions) {
    ferry_entry_set found = 0;
    for (size_t i = 0; list->count <= ferry_most_entries && i < list->count; i++) {
        if (ferry_has_mapper(list, i) || (list->types[i] >> strided & 1) != 0) {
            return 0;
        }
        bool is_long = ferry_maps_bytes(list, i) && list->sizes[i] >= ferry_staged_from_bytes &&
                       (list->types[i] & directions) != 0 && ferry_stands_alone(list, NULL, i);
        found |= (ferry_entry_set)is_long << i;
    }
    return found;
}

/* NULL if the copies are left to libomptarget. */
static ferry_channel *channel_for(ferry_entry_set entries, int number) {
    ferry_device *device = entries != 0 ? ferry_gpu_for_constructs(number) : NULL;
    return device != NULL && ferry_obstacle_on(device) == NULL ? ferry_take_channel(device) : NULL;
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
    ferry_entry_set entries = long_entries(&list, to_device | to_host);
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

/* Whether a member is copied depends on its struct's reference count, which Ferry cannot see. */
static ferry_entry_set uploads_of(const ferry_map_list *list) {
    ferry_entry_set entries = long_entries(list, to_device);
    for (size_t i = 0; entries != 0 && i < list->count; i++) {
        bool is_member = (uint64_t)list->types[i] >> first_structural_bit != 0 &&
                         (list->types[i] & through_pointer) == 0;
        entries &= ~((ferry_entry_set)(is_member || (list->types[i] & is_implicit) != 0) << i);
    }
    return entries;
}

void ferry_enter_data(FERRY_DATA_PARAMETERS) {
    ferry_claim claim = {.number = (int)number, .list = FERRY_MAP_LIST(types)};
    claim.sole = uploads_of(&claim.list);
    ferry_channel *channel = channel_for(claim.sole, claim.number);
    claim.sole = channel != NULL ? claim.sole : 0;
    ferry_begin_claim(&claim);
    int64_t without_copies[ferry_most_entries];
    for (size_t i = 0; claim.sole != 0 && i < claim.list.count; i++) {
        without_copies[i] = types[i] & ~(int64_t)(ferry_set_has(claim.sole, i) ? to_device : 0);
    }
    ferry_real_begin(FERRY_DATA_ARGUMENTS(sizes, claim.sole != 0 ? without_copies : types));
    for (size_t i = 0; claim.sole != 0 && i < claim.list.count; i++) {
        if (ferry_set_has(claim.sole, i)) {
            const int64_t left = copy(channel, &claim.list, i, true) ? 1 : sizes[i];
            ferry_real_update(location, number, 1, (void *[]){begins[i]}, &begins[i], &left,
                              (const int64_t[]){to_device}, NULL, NULL);
        }
    }
    ferry_end_claim(&claim);
    if (channel != NULL) {
        ferry_return_channel(channel);
    }
}

/* Only libomptarget knows whether this is the last reference, so it makes the copies. */
void ferry_exit_data(FERRY_DATA_PARAMETERS) {
    ferry_claim claim = {.number = (int)number, .list = FERRY_MAP_LIST(types)};
    ferry_begin_claim(&claim);
    ferry_begin_unmapping();
    ferry_real_end(FERRY_DATA_ARGUMENTS(sizes, types));
    ferry_end_unmapping();
    ferry_end_claim(&claim);
}
