/* The boxes of an exchange: in the fields, and in the messages.
 *
 * A message holds its boxes in the order of the sender's directions, and then of the fields.
 */
#include "copy/pitched.h"
#include "halo/plan.h"
#include "memory/place.h"

#include <ferry/copy.h>
#include <stdio.h>

enum { box_alignment = 128 };

static ferry_extent extent_towards(const ferry_halo *halo, int direction) {
    ferry_extent extent = halo->block.interior;
    for (int dim = 0; dim < 3; dim++) {
        if (ferry_halo_step(direction, dim) != 0) {
            extent.size[dim] = halo->block.depth[dim];
        }
    }
    return extent;
}

/* The interior's outermost layers in that direction. */
static ferry_pitched rim_towards(const ferry_halo *halo, ferry_pitched field, int direction) {
    for (int dim = 0; dim < 3; dim++) {
        if (ferry_halo_step(direction, dim) > 0) {
            field.origin[dim] += halo->block.interior.size[dim] - halo->block.depth[dim];
        }
    }
    return field;
}

static ferry_pitched halo_towards(const ferry_halo *halo, ferry_pitched field, int direction) {
    for (int dim = 0; dim < 3; dim++) {
        int step = ferry_halo_step(direction, dim);
        field.origin[dim] += step > 0 ? halo->block.interior.size[dim] : 0;
        field.origin[dim] -= step < 0 ? halo->block.depth[dim] : 0;
    }
    return field;
}

/* More than INT_MAX, but no overflow, for a box that is too large. */
static size_t room_for(ferry_extent extent, size_t elem_size) {
    const size_t too_large = (size_t)INT_MAX + 1;
    size_t bytes = elem_size;
    for (int dim = 0; dim < 3; dim++) {
        if (__builtin_mul_overflow(bytes, extent.size[dim], &bytes) || bytes > too_large) {
            bytes = too_large;
        }
    }
    return (bytes + box_alignment - 1) / box_alignment * box_alignment;
}

ferry_status ferry_halo_measure_links(ferry_halo *halo, const char *call) {
    for (int direction = 0; direction < ferry_halo_directions; direction++) {
        ferry_halo_link *link = halo->towards[direction];
        for (size_t i = 0; link != NULL && i < halo->field_count; i++) {
            link->bytes += room_for(extent_towards(halo, direction), halo->elem_sizes[i]);
            if (link->bytes > INT_MAX) {
                return ferry_fail(
                    FERRY_ERR_LIMIT, call,
                    "block and elem_sizes make 2 GiB or more for rank %d; check for a "
                    "negative size, or give the fields several plans",
                    link->rank);
            }
        }
    }
    return FERRY_OK;
}

/* How far the halo reaches on the side of `dim` that `step` names. */
static size_t margin(const ferry_halo *halo, int dim, int step) {
    for (int direction = 0; direction < ferry_halo_directions; direction++) {
        if (halo->neighbours[direction] != MPI_PROC_NULL &&
            ferry_halo_step(direction, dim) == step) {
            return halo->block.depth[dim];
        }
    }
    return 0;
}

/* Gives the box that holds the interior and the halo, or one with no bytes. */
static ferry_status check_field(ferry_byte_box *box, const ferry_halo *halo, const char *call,
                                ferry_pitched field, size_t index) {
    char name[sizeof "fields[]" + 20];
    (void)snprintf(name, sizeof name, "fields[%zu]", index);
    ferry_extent whole = halo->block.interior;
    *box = (ferry_byte_box){0};
    if (ferry_extent_is_empty(&whole, halo->elem_sizes[index])) {
        return FERRY_OK;
    }
    for (int dim = 0; dim < 3; dim++) {
        size_t below = margin(halo, dim, -1);
        if (field.origin[dim] < below) {
            return ferry_fail(FERRY_ERR_ARGUMENT, call,
                              "%s.origin[%d] is %zu, which leaves no room for a halo of depth %zu; "
                              "move it to the first interior element with ferry_pitched_at()",
                              name, dim, field.origin[dim], below);
        }
        field.origin[dim] -= below;
        whole.size[dim] += whole.size[dim] <= PTRDIFF_MAX / 3 ? below + margin(halo, dim, 1) : 0;
    }
    size_t reach = 0;
    ferry_status status =
        ferry_read_box(box, &reach, call, name, &field, &whole, halo->elem_sizes[index]);
    return status != FERRY_OK ? status
                              : ferry_check_array(halo->device, call, name, field.data, reach);
}

ferry_status ferry_halo_check_fields(const ferry_halo *halo, const char *call,
                                     const ferry_pitched *fields, size_t count) {
    if (count != halo->field_count) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "field_count is %zu; pass the %zu fields that the plan was made for",
                          count, halo->field_count);
    }
    if (fields == NULL && count > 0) {
        return ferry_fail_null(call, "fields");
    }
    ferry_byte_box *boxes = halo->field_boxes;
    for (size_t i = 0; i < count; i++) {
        if (check_field(&boxes[i], halo, call, fields[i], i) != FERRY_OK) {
            return ferry_failed_status();
        }
        for (size_t j = 0; j < i && boxes[i].run > 0; j++) {
            if (boxes[j].run > 0 && ferry_boxes_share_a_byte(&boxes[j], &boxes[i])) {
                return ferry_fail(FERRY_ERR_OVERLAP, call,
                                  "fields[%zu] and fields[%zu] overlap, halos included; pass each "
                                  "array once",
                                  j, i);
            }
        }
    }
    return FERRY_OK;
}

/* Takes the next box of a link's message, which is in one of `messages` unless it has a depot. */
static ferry_pitched take_room(const ferry_halo *halo, const ferry_halo_link *link,
                               char *const messages[2], size_t used[],
                               const ferry_box_transfer *copy) {
    size_t *taken = &used[link - halo->links];
    char *room = (link->depot != NULL ? link->depot : messages[halo->round % 2]) + *taken;
    *taken += room_for(copy->extent, copy->elem_size);
    return ferry_pitched_packed(room, copy->extent);
}

static ferry_status copy_depots(const ferry_halo *halo, ferry_queue *queue, bool outwards) {
    size_t parity = halo->round % 2;
    ferry_status status = FERRY_OK;
    for (size_t i = 0; i < halo->link_count && status == FERRY_OK; i++) {
        const ferry_halo_link *link = &halo->links[i];
        if (link->depot != NULL && !link->closed) {
            status = outwards ? ferry_copy(queue, link->outbox[parity], link->depot, link->bytes)
                              : ferry_copy(queue, link->depot, link->inbox[parity], link->bytes);
        }
    }
    return status;
}

ferry_status ferry_halo_pack(ferry_halo *halo, ferry_queue *queue) {
    size_t used[ferry_halo_directions] = {0};
    ferry_box_transfer *copy = halo->copies;
    for (int direction = 0; direction < ferry_halo_directions; direction++) {
        const ferry_halo_link *link = halo->towards[direction];
        bool is_sent = link != NULL ? !link->closed : halo->neighbours[direction] == halo->rank;
        for (size_t i = 0; is_sent && i < halo->field_count; i++, copy++) {
            copy->extent = extent_towards(halo, direction);
            copy->elem_size = halo->elem_sizes[i];
            copy->src = rim_towards(halo, halo->fields[i], direction);
            copy->dst = link != NULL
                            ? take_room(halo, link, link->outbox, used, copy)
                            : halo_towards(halo, halo->fields[i], ferry_halo_opposite(direction));
        }
    }
    ferry_status status = ferry_copy_boxes(queue, halo->copies, (size_t)(copy - halo->copies));
    return status != FERRY_OK ? status : copy_depots(halo, queue, true);
}

ferry_status ferry_halo_unpack(ferry_halo *halo, ferry_queue *queue) {
    size_t used[ferry_halo_directions] = {0};
    ferry_box_transfer *copy = halo->copies;
    for (int senders = 0; senders < ferry_halo_directions; senders++) {
        int direction = ferry_halo_opposite(senders);
        const ferry_halo_link *link = halo->towards[direction];
        for (size_t i = 0; link != NULL && i < halo->field_count; i++, copy++) {
            copy->extent = extent_towards(halo, direction);
            copy->elem_size = halo->elem_sizes[i];
            copy->src = take_room(halo, link, link->inbox, used, copy);
            copy->dst = halo_towards(halo, halo->fields[i], direction);
        }
    }
    ferry_status status = copy_depots(halo, queue, false);
    return status != FERRY_OK
               ? status
               : ferry_copy_boxes(queue, halo->copies, (size_t)(copy - halo->copies));
}
