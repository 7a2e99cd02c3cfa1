/* Checks and plans a reduction. The plan decides the order of combining, so it depends only on the
 * instance, the device and the number of elements. */
#include "algo/algorithm.h"
#include "algo/workspace.h"
#include "copy/copy.h"
#include "device/device.h"
#include "launch/geometry.h"

#include <ferry/detail/item.h>
#include <ferry/detail/tuning_cpu.h>

enum { max_outputs = 2 };

static ferry_detail_box_axis box_axis(const ferry_shape *shape, size_t dim) {
    ferry_divider divider = ferry_divider_for(shape->global[dim], 64);
    return (ferry_detail_box_axis){shape->global[dim], shape->offset[dim], divider.magic,
                                   divider.shift, (uint32_t)shape->local[dim]};
}

/* Sets the plan's number of elements. */
static ferry_status read_input(const ferry_device *device,
                               const ferry_detail_reduction *reduction) {
    const ferry_detail_algorithm *algorithm = &reduction->algorithm;
    reduction->plan->n = algorithm->n;
    if (reduction->range != NULL) {
        ferry_shape shape;
        ferry_status status = ferry_read_range(&shape, algorithm->call, device, reduction->range,
                                               ferry_safe_group_size);
        if (status == FERRY_OK && shape.items > 0) {
            reduction->plan->n = shape.items;
            *reduction->box =
                (ferry_detail_box){box_axis(&shape, 0), box_axis(&shape, 1), box_axis(&shape, 2)};
        }
        return status;
    }
    if (algorithm->n > PTRDIFF_MAX) {
        return ferry_fail(FERRY_ERR_ARGUMENT, algorithm->call,
                          "n is %zu, which overflows; check for a negative size", algorithm->n);
    }
    bool has_array = algorithm->in.name != NULL && algorithm->n > 0;
    return has_array ? ferry_check_elements(device, algorithm->call, algorithm->in, algorithm->n)
                     : FERRY_OK;
}

static ferry_status check_output(ferry_place *place, const ferry_detail_algorithm *algorithm,
                                 ferry_detail_array out) {
    ferry_detail_array in = algorithm->in;
    ferry_status status = ferry_check_pointer(algorithm->call, out);
    if (status == FERRY_OK) {
        status = ferry_locate(place, algorithm->call, out.name, out.pointer, out.elem_size);
    }
    if (status == FERRY_OK && in.name != NULL && algorithm->n > 0 && out.pointer != in.pointer &&
        ferry_ranges_overlap(out.pointer, out.elem_size, in.pointer, algorithm->n * in.elem_size)) {
        return ferry_fail(FERRY_ERR_OVERLAP, algorithm->call,
                          "%s %p lies inside in %p; put it at the start, or elsewhere", out.name,
                          out.pointer, in.pointer);
    }
    return status;
}

static ferry_status check_outputs(ferry_place places[max_outputs],
                                  const ferry_detail_reduction *reduction) {
    const ferry_detail_array *out = reduction->out;
    ferry_status status = check_output(&places[0], &reduction->algorithm, out[0]);
    if (status != FERRY_OK || out[1].name == NULL) {
        return status;
    }
    if (ferry_ranges_overlap(out[0].pointer, out[0].elem_size, out[1].pointer, out[1].elem_size)) {
        return ferry_fail(FERRY_ERR_OVERLAP, reduction->algorithm.call,
                          "%s and %s overlap at %p; use separate places", out[0].name, out[1].name,
                          out[1].pointer);
    }
    return check_output(&places[1], &reduction->algorithm, out[1]);
}

static void cut_into_parts(ferry_detail_reduce_plan *plan, size_t most_parts, size_t unit) {
    size_t units = ferry_detail_divide_up(plan->n, unit);
    plan->span = ferry_detail_divide_up(units, most_parts) * unit;
    plan->parts = (uint32_t)ferry_detail_divide_up(plan->n, plan->span);
}

static void plan_for_cores(const ferry_detail_reduction *reduction, size_t room) {
    ferry_detail_reduce_plan *plan = reduction->plan;
    size_t parts = ferry_detail_divide_up(plan->n, FERRY_DETAIL_REDUCE_PART_ELEMENTS);
    if (reduction->algorithm.in.name == NULL && parts < FERRY_DETAIL_REDUCE_MIN_FUNCTION_PARTS) {
        parts = FERRY_DETAIL_REDUCE_MIN_FUNCTION_PARTS;
    }
    cut_into_parts(
        plan,
        ferry_detail_min_size(parts, ferry_detail_min_size(room, FERRY_DETAIL_REDUCE_MAX_PARTS)),
        1);
}

static void plan_for_groups(const ferry_detail_reduction *reduction, const ferry_device *device,
                            size_t room) {
    enum { units_of_a_cpu = 1 }; /* few, so that tests reach every path with short inputs */
    const ferry_detail_algorithm *algorithm = &reduction->algorithm;
    ferry_detail_reduce_plan *plan = reduction->plan;
    size_t units = device->kind == FERRY_DEVICE_GPU ? device->compute_units : units_of_a_cpu;
    size_t most = ferry_detail_min_size(units * reduction->groups_per_unit, room);
    if (!reduction->commutative) {
        cut_into_parts(plan, most, algorithm->tile);
        return;
    }
    /* An array gains from whole tiles. A function may be costly, and gains from an even spread. */
    bool is_array = algorithm->in.name != NULL;
    size_t parts = ferry_detail_min_size(
        most, ferry_detail_divide_up(plan->n, is_array ? algorithm->tile : algorithm->group_size));
    size_t round = is_array ? algorithm->tile : algorithm->tile * parts;
    plan->parts = (uint32_t)parts;
    plan->span = plan->n / round * round;
}

static bool kernel_can_write(const ferry_device *device, ferry_place place) {
    return place.device == device || place.pinned ||
           (device->kind != FERRY_DEVICE_GPU && place.device->kind != FERRY_DEVICE_GPU);
}

static ferry_status prepare_empty(ferry_command **first, const ferry_detail_reduction *reduction,
                                  const ferry_place *places) {
    ferry_command **link = first;
    for (size_t i = 0; i < max_outputs && reduction->out[i].name != NULL; i++) {
        ferry_omp_side to = {.device = places[i].device,
                             .pointer = (void *)reduction->out[i].pointer};
        *link = ferry_store_command(reduction->algorithm.call, to, reduction->if_empty[i],
                                    reduction->out[i].elem_size);
        if (*link == NULL) {
            return FERRY_ERR_NO_MEMORY;
        }
        link = &(*link)->next;
    }
    return FERRY_OK;
}

static ferry_status prepare(ferry_command **first, ferry_queue *queue,
                            const ferry_detail_reduction *reduction, const ferry_place *places) {
    const char *call = reduction->algorithm.call;
    ferry_detail_reduce_plan *plan = reduction->plan;
    const ferry_workspace *workspace = ferry_queue_workspace(call, queue);
    if (workspace == NULL) {
        return ferry_last_status();
    }
    plan->ticket = (uintptr_t)workspace->ticket;
    plan->partials = (uintptr_t)workspace->partials;
    size_t room = ferry_partials_bytes / reduction->partial_size;
    if (ferry_uses_groups(queue->device)) {
        plan_for_groups(reduction, queue->device, room);
    } else {
        plan_for_cores(reduction, room);
    }

    for (size_t i = 0; i < max_outputs && reduction->out[i].name != NULL; i++) {
        ferry_omp_side to = {.device = places[i].device,
                             .pointer = (void *)reduction->out[i].pointer};
        ferry_omp_side slot = {.device = ferry_host_device(),
                               .pointer = workspace->results + (i * ferry_result_slot_bytes),
                               .pinned = true};
        bool direct = kernel_can_write(queue->device, places[i]);
        plan->out[i] = (uintptr_t)(direct ? to.pointer : slot.pointer);
        if (!direct) {
            ferry_command *copy =
                ferry_copy_command(call, to, slot, reduction->out[i].elem_size, 1);
            if (copy == NULL) {
                return FERRY_ERR_NO_MEMORY;
            }
            copy->next = *first;
            *first = copy;
        }
    }
    ferry_command *launch = NULL;
    ferry_status status =
        ferry_algorithm_prepare(&launch, queue, &reduction->algorithm, plan->parts, reduction->out);
    if (status == FERRY_OK) {
        launch->next = *first;
        *first = launch;
    }
    return status;
}

ferry_status ferry_detail_reduce(ferry_queue *queue, const ferry_detail_reduction *reduction) {
    if (queue == NULL) {
        return ferry_fail_null(reduction->algorithm.call, "queue");
    }
    ferry_place places[max_outputs] = {0};
    if (read_input(queue->device, reduction) != FERRY_OK ||
        check_outputs(places, reduction) != FERRY_OK) {
        return ferry_last_status();
    }
    ferry_command *first = NULL;
    ferry_status status = reduction->plan->n == 0 ? prepare_empty(&first, reduction, places)
                                                  : prepare(&first, queue, reduction, places);
    if (status != FERRY_OK) {
        ferry_command_discard(first);
        return status;
    }
    return ferry_queue_submit(queue, first);
}
