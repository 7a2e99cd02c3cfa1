/* The wrappers of the program's own data constructs and copies. */
#include "backend/routines.h"
#include "constructs/command.h"
#include "constructs/device_work.h"
#include "constructs/tasks.h"
#include "constructs/twins.h"
#include "device/device.h"
#include "memory/openmp.h"
#include "regions/attachments.h"
#include "regions/catalogue.h"
#include "regions/claims.h"
#include "regions/mappings.h"
#include "regions/queued.h"
#include "regions/room.h"
#include "regions/running.h"
#include "regions/transfers.h"

#define WAIT_PARAMETERS int32_t waits, void *wait_list, int32_t second_waits, void *second_list
#define WAIT_ARGUMENTS waits, wait_list, second_waits, second_list

#define DECLARE(name)                                                                              \
    void ferry_on_##name(FERRY_DATA_PARAMETERS) FERRY_WRAPPER(__tgt_target_data_##name##_mapper);  \
    void ferry_on_##name##_nowait(FERRY_DATA_PARAMETERS, WAIT_PARAMETERS)                          \
        FERRY_WRAPPER(__tgt_target_data_##name##_nowait_mapper);                                   \
    void ferry_real_##name##_nowait(FERRY_DATA_PARAMETERS, WAIT_PARAMETERS)                        \
        FERRY_REAL(__tgt_target_data_##name##_nowait_mapper)

DECLARE(begin);
DECLARE(end);
DECLARE(update);
int ferry_on_copy(FERRY_COPY_PARAMETERS) FERRY_WRAPPER(omp_target_memcpy);
int ferry_on_rect_copy(FERRY_RECT_COPY_PARAMETERS) FERRY_WRAPPER(omp_target_memcpy_rect);

#define OBJECT_PARAMETERS int count, omp_depend_t *objects
int ferry_on_async_copy(FERRY_COPY_PARAMETERS, OBJECT_PARAMETERS)
    FERRY_WRAPPER(omp_target_memcpy_async);
int ferry_real_async_copy(FERRY_COPY_PARAMETERS, OBJECT_PARAMETERS)
    FERRY_REAL(omp_target_memcpy_async);
int ferry_on_async_rect_copy(FERRY_RECT_COPY_PARAMETERS, OBJECT_PARAMETERS)
    FERRY_WRAPPER(omp_target_memcpy_rect_async);
int ferry_real_async_rect_copy(FERRY_RECT_COPY_PARAMETERS, OBJECT_PARAMETERS)
    FERRY_REAL(omp_target_memcpy_rect_async);

static void start(ferry_device_work *work, const char *kind, const omp_location *location,
                  size_t bytes) {
    ferry_finish_regions();
    work->kind = kind;
    work->location = location;
    work->region = NULL;
    work->bytes = bytes;
    ferry_device_work_begin(work);
}

void ferry_on_begin(FERRY_DATA_PARAMETERS) {
    number = ferry_construct_device(number);
    ferry_follow_default_queue(number);
    ferry_device_work work;
    start(&work, "target enter data", location, 0);
    int64_t own_types[ferry_most_entries];
    types = ferry_without_idle_attachments(own_types, (int)number, bases, FERRY_MAP_LIST(types));
    const ferry_twin_list twins = ferry_enter_twins(number, bases, FERRY_MAP_LIST(types));
    types = twins.types != NULL ? twins.types : types;
    ferry_before_mapping((int)number, FERRY_MAP_LIST(types));
    (ferry_takes_regions() ? ferry_enter_data
                           : ferry_real_begin)(FERRY_DATA_ARGUMENTS(sizes, types));
    for (int32_t i = 0; ferry_notes_openmp_memory && i < count; i++) {
        if ((types[i] & returns_address) != 0) {
            ferry_note_openmp_mapping((int)number, begins[i]);
        }
    }
    ferry_leave_twins(twins, false);
    ferry_device_work_end(&work, true);
}

void ferry_on_end(FERRY_DATA_PARAMETERS) {
    number = ferry_construct_device(number);
    ferry_follow_default_queue(number);
    ferry_device_work work;
    start(&work, "target exit data", location, 0);
    int64_t own_types[ferry_most_entries];
    types = ferry_without_idle_attachments(own_types, (int)number, bases, FERRY_MAP_LIST(types));
    const ferry_twin_list twins = ferry_find_twins(number, bases, FERRY_MAP_LIST(types));
    (ferry_takes_regions() ? ferry_exit_data : ferry_real_end)(
        FERRY_DATA_ARGUMENTS(sizes, twins.types != NULL ? twins.types : types));
    ferry_leave_twins(twins, true);
    ferry_device_work_end(&work, true);
}

/* 0 if a stride, a struct or a mapper makes the sizes mean something else. */
static size_t bytes_to_update(ferry_map_list list) {
    size_t bytes = 0;
    for (size_t i = 0; i < list.count; i++) {
        if ((uint64_t)list.types[i] >> first_structural_bit != 0 || ferry_has_mapper(&list, i)) {
            return 0;
        }
        bytes += (list.types[i] & (to_device | to_host)) != 0 ? (size_t)list.sizes[i] : 0;
    }
    return bytes;
}

void ferry_on_update(FERRY_DATA_PARAMETERS) {
    number = ferry_construct_device(number);
    ferry_follow_default_queue(number);
    ferry_device_work work;
    start(&work, "target update", location, bytes_to_update(FERRY_MAP_LIST(types)));
    const ferry_twin_list twins = ferry_find_twins(number, bases, FERRY_MAP_LIST(types));
    (ferry_takes_regions() ? ferry_update_data : ferry_real_update)(
        FERRY_DATA_ARGUMENTS(sizes, twins.types != NULL ? twins.types : types));
    ferry_update_twins(twins);
    ferry_device_work_end(&work, true);
}

/* They enclose a construct that libomptarget finishes later. */
static void begin_deferred(ferry_claim *claim, void *const *bases) {
    if (ferry_takes_regions()) {
        ferry_forget_mappings(claim->number, &claim->list, bases);
        ferry_claim_for_good(&claim->list);
        ferry_begin_claim(claim);
        ferry_begin_unmapping();
    }
}

static void end_deferred(ferry_claim *claim) {
    if (ferry_takes_regions()) {
        ferry_end_unmapping();
        ferry_end_claim(claim);
    }
}

/* A construct that is a command has a worker to itself, and must have ended when it returns. */
void ferry_on_begin_nowait(FERRY_DATA_PARAMETERS, WAIT_PARAMETERS) {
    if (ferry_running_target_construct() != NULL) {
        ferry_on_begin(FERRY_DATA_ARGUMENTS(sizes, types));
        return;
    }
    ferry_claim claim = {.number = ferry_construct_device(number), .list = FERRY_MAP_LIST(types)};
    ferry_before_mapping(claim.number, claim.list);
    begin_deferred(&claim, bases);
    ferry_real_begin_nowait(FERRY_DATA_ARGUMENTS(sizes, types), WAIT_ARGUMENTS);
    end_deferred(&claim);
}

void ferry_on_end_nowait(FERRY_DATA_PARAMETERS, WAIT_PARAMETERS) {
    if (ferry_running_target_construct() != NULL) {
        ferry_on_end(FERRY_DATA_ARGUMENTS(sizes, types));
        return;
    }
    ferry_claim claim = {.number = ferry_construct_device(number), .list = FERRY_MAP_LIST(types)};
    begin_deferred(&claim, bases);
    ferry_real_end_nowait(FERRY_DATA_ARGUMENTS(sizes, types), WAIT_ARGUMENTS);
    end_deferred(&claim);
}

void ferry_on_update_nowait(FERRY_DATA_PARAMETERS, WAIT_PARAMETERS) {
    if (ferry_running_target_construct() != NULL) {
        ferry_on_update(FERRY_DATA_ARGUMENTS(sizes, types));
    } else {
        ferry_finish_regions();
        ferry_real_update_nowait(FERRY_DATA_ARGUMENTS(sizes, types), WAIT_ARGUMENTS);
    }
}

int ferry_on_copy(FERRY_COPY_PARAMETERS) {
    ferry_follow_default_queue(to_number);
    ferry_follow_default_queue(from_number);
    ferry_device_work work;
    start(&work, "omp_target_memcpy", NULL, bytes);
    int error = ferry_real_copy(to, from, bytes, to_offset, from_offset, to_number, from_number);
    ferry_device_work_end(&work, true);
    return error;
}

int ferry_on_rect_copy(FERRY_RECT_COPY_PARAMETERS) {
    ferry_follow_default_queue(to_number);
    ferry_follow_default_queue(from_number);
    ferry_device_work work;
    start(&work, "omp_target_memcpy_rect", NULL, 0);
    int error =
        ferry_real_rect_copy(to, from, element_bytes, dimensions, volume, to_offsets, from_offsets,
                             to_extents, from_extents, to_number, from_number);
    ferry_device_work_end(&work, true);
    return error;
}

int ferry_on_async_copy(FERRY_COPY_PARAMETERS, OBJECT_PARAMETERS) {
    ferry_before_dependent_copy(count, objects);
    int error = ferry_real_async_copy(to, from, bytes, to_offset, from_offset, to_number,
                                      from_number, count, objects);
    ferry_after_dependent_copy(count, objects);
    return error;
}

int ferry_on_async_rect_copy(FERRY_RECT_COPY_PARAMETERS, OBJECT_PARAMETERS) {
    ferry_before_dependent_copy(count, objects);
    int error = ferry_real_async_rect_copy(to, from, element_bytes, dimensions, volume, to_offsets,
                                           from_offsets, to_extents, from_extents, to_number,
                                           from_number, count, objects);
    ferry_after_dependent_copy(count, objects);
    return error;
}
