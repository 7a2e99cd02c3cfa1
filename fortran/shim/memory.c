/* Ferry's memory as Fortran pointers. */
#include "call.h"

#include <ferry/copy.h>
#include <ferry/debug.h>
#include <ferry/memory.h>

/* As in module/ferry.F90. */
typedef enum pointer_action { to_alloc, to_alloc_pinned, to_clone, to_free, to_map } pointer_action;

static void point_at(CFI_cdesc_t *pointer, void *data, const int64_t *shape, const int64_t *lower) {
    CFI_CDESC_T(CFI_MAX_RANK) storage;
    CFI_cdesc_t *target = (CFI_cdesc_t *)&storage;
    /* Neither can fail, since the type and the rank are the pointer's own. */
    (void)CFI_establish(target, data, CFI_attribute_pointer, pointer->type, pointer->elem_len,
                        pointer->rank, shape);
    (void)CFI_setpointer(pointer, target, lower);
}

/* Returns the number of elements. */
static size_t read_shape(ferry_fortran_call *call, int64_t *extents, ferry_descriptor shape,
                         size_t rank) {
    if (shape == NULL && rank > 0) {
        ferry_fortran_refuse(call, "shape is absent; give %zu extents, one for each dimension",
                             rank);
    }
    ferry_fortran_integers(call, extents, "shape", shape, rank);
    size_t count = 1;
    for (size_t d = 0; d < rank; d++) {
        if (extents[d] < 0 || __builtin_mul_overflow(count, (size_t)extents[d], &count)) {
            ferry_fortran_refuse(call, "shape(%zu) is %lld, which is negative or overflows", d + 1,
                                 (long long)extents[d]);
        }
    }
    return count;
}

static void read_lower(ferry_fortran_call *call, int64_t *bounds, ferry_descriptor lower,
                       const int64_t *extents, size_t rank) {
    ferry_fortran_integers(call, bounds, "lower", lower, rank);
    for (size_t d = 0; d < rank; d++) {
        bounds[d] = lower != NULL ? bounds[d] : 1;
        if (extents[d] > 0 && bounds[d] > INT64_MAX - extents[d]) {
            ferry_fortran_refuse(call, "lower(%zu) is %lld, so the upper bound overflows", d + 1,
                                 (long long)bounds[d]);
        }
    }
}

static ferry_status allocate(ferry_queue *queue, CFI_cdesc_t *array, ferry_descriptor shape,
                             ferry_descriptor lower, bool pinned) {
    FERRY_CALL();
    ferry_fortran_call call =
        ferry_fortran_begin(pinned ? "ferry_alloc_pinned" : "ferry_alloc", queue);
    int64_t extents[CFI_MAX_RANK] = {0}, bounds[CFI_MAX_RANK] = {0};
    size_t count = read_shape(&call, extents, shape, (size_t)array->rank);
    read_lower(&call, bounds, lower, extents, (size_t)array->rank);
    if (call.status != FERRY_OK) {
        return call.status;
    }
    void *data = (pinned ? ferry_alloc_pinned : ferry_alloc)(queue, count, array->elem_len);
    if (data == NULL) {
        return ferry_failed_status();
    }
    point_at(array, data, extents, bounds);
    return FERRY_OK;
}

static void read_bounds_like(ferry_fortran_call *call, int64_t *extents, int64_t *bounds,
                             ferry_descriptor model, ferry_descriptor lower) {
    for (int d = 0; d < model->rank; d++) {
        extents[d] = model->dim[d].extent > 0 ? model->dim[d].extent : 0;
    }
    read_lower(call, bounds, lower, extents, (size_t)model->rank);
}

static ferry_status point_at_twin(ferry_queue *queue, CFI_cdesc_t *twin, ferry_descriptor array,
                                  ferry_descriptor lower) {
    FERRY_CALL();
    ferry_fortran_call call = ferry_fortran_begin("ferry_mapped", queue);
    ferry_fortran_array host = ferry_fortran_elements(&call, "host", array);
    int64_t extents[CFI_MAX_RANK] = {0}, bounds[CFI_MAX_RANK] = {0};
    read_bounds_like(&call, extents, bounds, array, lower);
    if (call.status != FERRY_OK) {
        return call.status;
    }
    void *data = ferry_mapped(queue, host.data, host.count, host.elem_size);
    if (data == NULL) {
        return ferry_failed_status();
    }
    point_at(twin, data, extents, bounds);
    return FERRY_OK;
}

static ferry_status clone_into(ferry_queue *queue, CFI_cdesc_t *array, ferry_descriptor source,
                               ferry_descriptor lower) {
    FERRY_CALL();
    ferry_fortran_call call = ferry_fortran_begin("ferry_clone", queue);
    ferry_fortran_array src = ferry_fortran_elements(&call, "src", source);
    int64_t extents[CFI_MAX_RANK] = {0}, bounds[CFI_MAX_RANK] = {0};
    read_bounds_like(&call, extents, bounds, source, lower);
    if (!ferry_fortran_is_ready(&call)) {
        return call.status;
    }
    void *data = ferry_clone(queue, src.data, src.count, src.elem_size);
    ferry_status status =
        ferry_fortran_finish(&call, data != NULL ? FERRY_OK : ferry_failed_status());
    if (status == FERRY_OK) {
        point_at(array, data, extents, bounds);
    } else {
        (void)ferry_free(queue, data);
    }
    return status;
}

/* `from` is the shape, what a clone copies, or the host array of a twin. */
static ferry_status act(ferry_queue *queue, pointer_action action, CFI_cdesc_t *array,
                        ferry_descriptor from, ferry_descriptor lower) {
    ferry_status status = action == to_free ? ferry_free(queue, array->base_addr) : FERRY_OK;
    if (status != FERRY_OK) {
        return status;
    }
    (void)CFI_setpointer(array, NULL, NULL);
    if (action == to_clone || action == to_map) {
        return (action == to_clone ? clone_into : point_at_twin)(queue, array, from, lower);
    }
    return action == to_free ? FERRY_OK
                             : allocate(queue, array, from, lower, action == to_alloc_pinned);
}

/* A pointer has a type, and Fortran wants a name of its own for each interface. */
#define DEFINE_POINTER_ENTRY(suffix)                                                               \
    FERRY_FORTRAN_ENTRY(pointer_##suffix, ferry_queue *queue, pointer_action action,               \
                        CFI_cdesc_t *array, ferry_descriptor from, ferry_descriptor lower) {       \
        return act(queue, action, array, from, lower);                                             \
    }
DEFINE_POINTER_ENTRY(i8)
DEFINE_POINTER_ENTRY(i16)
DEFINE_POINTER_ENTRY(i32)
DEFINE_POINTER_ENTRY(i64)
DEFINE_POINTER_ENTRY(f32)
DEFINE_POINTER_ENTRY(f64)
DEFINE_POINTER_ENTRY(c32)
DEFINE_POINTER_ENTRY(c64)
DEFINE_POINTER_ENTRY(bool)

FERRY_FORTRAN_ENTRY(pin, ferry_descriptor array) {
    FERRY_CALL();
    ferry_fortran_call call = {.name = "ferry_pin"};
    ferry_fortran_array host = ferry_fortran_elements(&call, "array", array);
    return call.status != FERRY_OK ? call.status : ferry_pin(host.data, host.count, host.elem_size);
}

FERRY_FORTRAN_ENTRY(unpin, ferry_queue *queue, ferry_descriptor array) {
    return ferry_unpin(queue, array->base_addr);
}

FERRY_FORTRAN_ENTRY(register, ferry_device *device, ferry_descriptor array) {
    FERRY_CALL();
    ferry_fortran_call call = {.name = "ferry_register"};
    ferry_fortran_array own = ferry_fortran_elements(&call, "array", array);
    return call.status != FERRY_OK ? call.status
                                   : ferry_register(device, own.data, own.count, own.elem_size);
}

FERRY_FORTRAN_ENTRY(unregister, ferry_descriptor array) {
    return ferry_unregister(array->base_addr);
}

FERRY_FORTRAN_ENTRY(pointer_get_properties, ferry_descriptor array,
                    ferry_pointer_properties *properties) {
    return ferry_pointer_get_properties(array->base_addr, properties);
}

FERRY_FORTRAN_ENTRY(pointer_set_label, ferry_descriptor array, const char *label) {
    return ferry_pointer_set_label(array->base_addr, label);
}

FERRY_FORTRAN_ENTRY(pointer_allow_sharing, ferry_descriptor array) {
    return ferry_pointer_allow_sharing(array->base_addr);
}
