#include "regions/temporaries.h"

#include "device/device.h"

#include <ferry/pool.h>
#include <string.h>

enum {
    longest_implicit = 16,
    longest_result = 32,
    alignment = 256, /* as the driver's allocations have */
    results_offset = ferry_channel_bytes - (ferry_most_entries * longest_result)
};

ferry_entry_set ferry_may_be_temporaries(const ferry_map_list *list, void *const *bases) {
    ferry_entry_set found = 0;
    for (size_t i = 0; i < list->count; i++) {
        int64_t type = list->types[i];
        bool suits = ferry_maps_bytes(list, i) && ferry_is_plain_entry(list, i) &&
                     (type & (is_parameter | must_be_present)) == is_parameter &&
                     ((type & is_implicit) == 0 || list->sizes[i] <= longest_implicit) &&
                     ferry_stands_alone(list, bases, i);
        found |= (ferry_entry_set)suits << i;
    }
    return found;
}

static size_t bytes_of(const ferry_temporaries *own, size_t entry) {
    return (size_t)own->list->sizes[entry];
}

static bool goes(const ferry_temporaries *own, size_t entry, int64_t direction) {
    int64_t type = own->list->types[entry];
    return (type & direction) != 0 && (direction == to_device || (type & is_private) == 0);
}

/* Where the host reaches one that is not from the pool. */
static char *pinned_copy(const ferry_temporaries *own, size_t entry) {
    return ferry_set_has(own->packed, entry)
               ? own->channel->pinned + (own->addresses[entry] - own->channel->on_device)
               : own->addresses[entry];
}

static ferry_entry_set from_pool(const ferry_temporaries *own) {
    return own->entries & ~(own->results | own->packed);
}

static size_t parameter_of(const ferry_temporaries *own, size_t entry) {
    size_t number = 0;
    for (size_t i = 0; i < entry; i++) {
        number += (own->list->types[i] & is_parameter) != 0;
    }
    return number;
}

static bool place(ferry_temporaries *own, size_t entry) {
    const ferry_entry_set bit = (ferry_entry_set)1 << entry;
    size_t bytes = bytes_of(own, entry);
    own->results &= bytes <= longest_result ? ~(ferry_entry_set)0 : ~bit;
    if ((own->by_value & bit) != 0) {
        own->addresses[entry] = (char *)&own->channel->reply->results[parameter_of(own, entry)];
    } else if ((own->results & bit) != 0) {
        own->addresses[entry] = own->channel->pinned + results_offset + (entry * longest_result);
    } else if (bytes <= results_offset - own->packed_bytes) {
        own->addresses[entry] = own->channel->on_device + own->packed_bytes;
        own->packed_bytes += __builtin_align_up(bytes, alignment);
        own->packed |= bit;
    } else {
        own->allowance =
            own->allowance != 0 ? own->allowance : ferry_cache_allowance(own->channel->device);
        own->addresses[entry] = ferry_allocate_temporary(own->channel->device, bytes);
    }
    return own->addresses[entry] != NULL;
}

static void free_pooled(const ferry_temporaries *own, ferry_entry_set entries) {
    FERRY_FOR_EACH_ENTRY(entry, entries) {
        ferry_free_temporary(own->addresses[entry]);
    }
    if (entries != 0) {
        (void)ferry_pool_trim(ferry_device_pool(own->channel->device), own->allowance);
    }
}

/* Returns whether there was any to move. */
static bool move_packed(const ferry_temporaries *own, int64_t direction) {
    bool is_needed = false;
    FERRY_FOR_EACH_ENTRY(entry, own->packed) {
        is_needed |= goes(own, entry, direction);
    }
    if (!is_needed) {
        return false;
    }
    const ferry_channel *channel = own->channel;
    const ferry_copy_side here = {
        .device = ferry_host_device(), .pointer = channel->pinned, .pinned = true};
    const ferry_copy_side there = {.device = channel->device, .pointer = channel->on_device};
    const ferry_strided_copy copy = {direction == to_device ? there : here,
                                     direction == to_device ? here : there, own->packed_bytes, 1,
                                     1};
    ferry_require_success(channel->device,
                          channel->stream->backend->copy(channel->stream, "", &copy, false));
    return true;
}

static void copy_each(const ferry_temporaries *own, int64_t direction) {
    FERRY_FOR_EACH_ENTRY(entry, own->entries) {
        void *host = own->list->begins[entry];
        if (!goes(own, entry, direction)) {
            continue;
        }
        if (ferry_set_has(from_pool(own), entry)) {
            ferry_copy_mapped(own->channel, host, own->addresses[entry], bytes_of(own, entry),
                              direction == to_device);
        } else if (direction == to_device) {
            memcpy(pinned_copy(own, entry), host, bytes_of(own, entry));
        } else {
            memcpy(host, pinned_copy(own, entry), bytes_of(own, entry));
        }
    }
}

bool ferry_make_temporaries(ferry_temporaries *own) {
    own->results &= own->entries;
    own->packed = 0;
    own->packed_bytes = own->allowance = 0;
    FERRY_FOR_EACH_ENTRY(entry, own->entries) {
        if (!place(own, entry)) {
            free_pooled(own, from_pool(own) & (((ferry_entry_set)1 << entry) - 1));
            return false;
        }
    }
    copy_each(own, to_device);
    move_packed(own, to_device);
    return true;
}

void ferry_finish_temporaries(ferry_temporaries *own, bool is_signalled) {
    bool ends_with_copy = move_packed(own, to_host);
    ferry_wait_for_channel(own->channel, is_signalled && !ends_with_copy);
    copy_each(own, to_host);
    free_pooled(own, from_pool(own));
}
