#include "constructs/twins.h"

#include "backend/run.h"
#include "constructs/device_work.h"
#include "device/device.h"
#include "memory/buffer.h"
#include "queue/queue.h"

#include <stdlib.h>

static bool twin_of(ferry_twin *twin, const ferry_twin_list *twins, size_t entry) {
    return (twins->original.types[entry] & (is_literal | is_private)) == 0 &&
           ferry_find_twin(twin, ferry_queue_of_host_function(), twins->number,
                           twins->original.begins[entry]);
}

static bool is_plain(const ferry_map_list *list, size_t entry, const ferry_twin *twin) {
    return ferry_is_plain_entry(list, entry) && (size_t)list->sizes[entry] <= twin->bytes_left;
}

/* Nobody can look at it, so it becomes the failure of the host function. */
static void refuse(ferry_status status, const char *reason, const void *host) {
    FERRY_CALL_ON(ferry_queue_of_host_function());
    ferry_note_failure(status, "a target construct", "the array at %p %s", host, reason);
}

ferry_twin_list ferry_find_twins(int64_t number, void **bases, ferry_map_list list) {
    ferry_twin_list twins = {.original = list};
    if (ferry_queue_of_host_function() == NULL) {
        return twins;
    }
    twins.number = ferry_construct_device(number);
    const void *found = NULL;
    const void *unmapped = NULL;
    bool all_plain = true;
    ferry_twin twin;
    for (size_t i = 0; i < list.count; i++) {
        if (twin_of(&twin, &twins, i)) {
            found = list.begins[i];
            unmapped = twin.is_unmapped ? found : unmapped;
            all_plain &= is_plain(&list, i, &twin);
        }
    }
    twins.types = found != NULL && all_plain ? calloc(list.count, sizeof *twins.types) : NULL;
    if (twins.types == NULL && unmapped != NULL) {
        refuse(all_plain ? FERRY_ERR_NO_MEMORY : FERRY_ERR_ARGUMENT,
               "is no longer mapped, since ferry_buffer_destroy() has been called; wait for this "
               "host function before that call",
               unmapped);
    }
    for (size_t i = 0; twins.types != NULL && i < list.count; i++) {
        twins.types[i] = list.types[i];
        if (twin_of(&twin, &twins, i)) {
            twins.types[i] = (list.types[i] & is_parameter) | is_literal;
            if ((list.types[i] & (is_parameter | returns_address)) != 0) {
                bases[i] = twin.address + ((char *)bases[i] - (char *)list.begins[i]);
            }
        }
    }
    return twins;
}

/* Copies the entries that have all of `bits`, which include one direction. */
static void copy(const ferry_twin_list *twins, int64_t bits) {
    const ferry_map_list *list = &twins->original;
    for (size_t i = 0; twins->types != NULL && i < list->count; i++) {
        ferry_twin twin;
        if ((list->types[i] & bits) != bits || list->sizes[i] == 0 || !twin_of(&twin, twins, i)) {
            continue;
        }
        const ferry_copy_side host = {.device = ferry_host_device(), .pointer = list->begins[i]};
        const ferry_copy_side device = {.device = twin.device, .pointer = twin.address};
        bool is_upload = (bits & to_device) != 0;
        if (!ferry_copy_now(is_upload ? device : host, is_upload ? host : device,
                            (size_t)list->sizes[i])) {
            refuse(FERRY_ERR_DEVICE, "was not copied; look for an earlier fault", host.pointer);
        }
    }
}

ferry_twin_list ferry_enter_twins(int64_t number, void **bases, ferry_map_list list) {
    const ferry_twin_list twins = ferry_find_twins(number, bases, list);
    copy(&twins, always | to_device);
    return twins;
}

void ferry_leave_twins(ferry_twin_list twins, bool has_run) {
    if (has_run) {
        copy(&twins, always | to_host);
    }
    free(twins.types);
}

void ferry_update_twins(ferry_twin_list twins) {
    copy(&twins, to_device);
    copy(&twins, to_host);
    ferry_leave_twins(twins, false);
}
