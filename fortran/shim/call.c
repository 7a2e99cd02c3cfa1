#include "call.h"

#include "memory/foreign.h"
#include <ferry/memory.h>
#include <stdio.h>

enum { type_name_bytes = 48 };

ferry_fortran_call ferry_fortran_begin(const char *name, ferry_queue *queue) {
    return (ferry_fortran_call){name, queue,
                                queue != NULL ? FERRY_OK : ferry_fail_null(name, "queue"), NULL};
}

bool ferry_fortran_is_ready(ferry_fortran_call *call) {
    if (call->status == FERRY_OK && call->ordinary != NULL &&
        (ferry_queue_is_recording(call->queue) || ferry_queue_of_host_function() == call->queue)) {
        ferry_fortran_refuse(
            call,
            "%s is ordinary Fortran memory, so the call must wait, which it cannot "
            "in a recording or in the queue's own host function; use "
            "ferry_alloc_pinned or ferry_pin",
            call->ordinary);
    }
    return call->status == FERRY_OK;
}

ferry_status ferry_fortran_finish(const ferry_fortran_call *call, ferry_status enqueued) {
    bool waits = enqueued == FERRY_OK && call->ordinary != NULL;
    return waits ? ferry_queue_finish(call->queue, call->name) : enqueued;
}

static ferry_detail_type algorithm_type(CFI_type_t type) {
    static const struct {
        CFI_type_t fortran;
        ferry_detail_type ferry;
    } types[] = {
        {CFI_type_int8_t, ferry_detail_type_i8},   {CFI_type_int16_t, ferry_detail_type_i16},
        {CFI_type_int32_t, ferry_detail_type_i32}, {CFI_type_int64_t, ferry_detail_type_i64},
        {CFI_type_float, ferry_detail_type_f32},   {CFI_type_double, ferry_detail_type_f64}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (types[i].fortran == type) {
            return types[i].ferry;
        }
    }
    return ferry_detail_type_none;
}

static ferry_detail_number number_type(CFI_type_t type) {
    switch (type) {
    case CFI_type_float:
        return ferry_detail_number_f32;
    case CFI_type_double:
        return ferry_detail_number_f64;
    case CFI_type_float_Complex:
        return ferry_detail_number_cf32;
    case CFI_type_double_Complex:
        return ferry_detail_number_cf64;
    default:
        return ferry_detail_number_none;
    }
}

static bool is_real(ferry_fortran_array array) {
    return array.type == ferry_detail_type_f32 || array.type == ferry_detail_type_f64;
}

static bool is_integer(ferry_fortran_array array) {
    return array.type != ferry_detail_type_none && !is_real(array);
}

static bool is_logical(ferry_fortran_array array) {
#ifdef CFI_type_Logical
    return (array.fortran_type & CFI_type_mask) == CFI_type_Logical;
#else /* flang gives the wider kinds the codes of C's least integers */
    return array.fortran_type == CFI_type_Bool || (array.fortran_type >= CFI_type_int_least8_t &&
                                                   array.fortran_type <= CFI_type_int_least64_t);
#endif
}

static const char *type_name(char text[type_name_bytes], ferry_fortran_array array) {
    if (array.type != ferry_detail_type_none) {
        (void)snprintf(text, type_name_bytes, "%s(%zu)", is_real(array) ? "real" : "integer",
                       array.elem_size);
    } else if (array.number != ferry_detail_number_none) {
        (void)snprintf(text, type_name_bytes, "complex(%zu)", array.elem_size / 2);
    } else if (is_logical(array)) {
        (void)snprintf(text, type_name_bytes, "logical(%zu)", array.elem_size);
    } else {
        (void)snprintf(text, type_name_bytes, "another type, of %zu bytes", array.elem_size);
    }
    return text;
}

void ferry_fortran_refuse_type(ferry_fortran_call *call, ferry_fortran_array array,
                               const char *wanted) {
    char text[type_name_bytes];
    ferry_fortran_refuse(call, "%s is %s; make it %s", array.name, type_name(text, array), wanted);
}

void ferry_fortran_need_type_of(ferry_fortran_call *call, ferry_fortran_array array,
                                ferry_fortran_array model) {
    if (array.fortran_type != model.fortran_type || array.elem_size != model.elem_size) {
        char text[type_name_bytes], model_text[type_name_bytes];
        ferry_fortran_refuse(call, "%s is %s, but %s is %s; give them one type", array.name,
                             type_name(text, array), model.name, type_name(model_text, model));
    }
}

void ferry_fortran_need_count(ferry_fortran_call *call, ferry_fortran_array array, size_t count,
                              const char *why) {
    if (array.count != count) {
        ferry_fortran_refuse(call, "%s has %zu elements; give it %zu, %s", array.name, array.count,
                             count, why);
    }
}

void ferry_fortran_need_size_of(ferry_fortran_call *call, ferry_fortran_array array,
                                ferry_fortran_array model) {
    if (array.count != model.count) {
        ferry_fortran_refuse(call, "%s has %zu elements, but %s has %zu; pass sections of one size",
                             array.name, array.count, model.name, model.count);
    }
}

bool ferry_fortran_is_contiguous(ferry_descriptor descriptor) {
    bool contiguous = true;
    CFI_index_t stride = (CFI_index_t)descriptor->elem_len;
    for (int d = 0; d < descriptor->rank; d++) {
        const CFI_dim_t *dim = &descriptor->dim[d];
        if (dim->extent <= 0) {
            return true;
        }
        contiguous = contiguous && (dim->extent == 1 || dim->sm == stride);
        stride *= dim->extent;
    }
    return contiguous;
}

static ferry_fortran_array describe(ferry_fortran_call *call, const char *name,
                                    ferry_descriptor descriptor) {
    ferry_fortran_array array = {name,
                                 descriptor->base_addr,
                                 1,
                                 descriptor->elem_len,
                                 descriptor->type,
                                 algorithm_type(descriptor->type),
                                 number_type(descriptor->type)};
    if (array.data == NULL) {
        ferry_fortran_refuse(call, "%s is not allocated or associated; allocate it first", name);
        return array;
    }
    for (int d = 0; d < descriptor->rank; d++) {
        CFI_index_t extent = descriptor->dim[d].extent;
        /* gfortran leaves an empty section's extent negative, so a(k:k-2) looks the same. */
        if (extent == -1 && d == descriptor->rank - 1) {
            ferry_fortran_refuse(call, "%s has an assumed size; pass a section, such as %s(1:n)",
                                 name, name);
        }
        array.count *= extent > 0 ? (size_t)extent : 0;
    }
    return array;
}

static void need_contiguous(ferry_fortran_call *call, const char *name,
                            ferry_descriptor descriptor) {
    if (call->status == FERRY_OK && !ferry_fortran_is_contiguous(descriptor)) {
        ferry_fortran_refuse(call,
                             "%s is not contiguous; pass whole columns, or move the section with "
                             "ferry_copy_box",
                             name);
    }
}

static ferry_memory_kind memory_of(ferry_fortran_array array) {
    ferry_pointer_properties properties = {.kind = FERRY_MEMORY_PAGEABLE};
    (void)ferry_pointer_get_properties(array.data, &properties);
    return properties.kind;
}

/* Another library may have pinned the pages of a temporary. */
bool ferry_fortran_is_ordinary(const void *data) {
    ferry_region region;
    return !ferry_find_memory(&region, data) ||
           (region.origin == ferry_origin_foreign && region.pinned);
}

ferry_fortran_array ferry_fortran_section(ferry_fortran_call *call, const char *name,
                                          ferry_descriptor descriptor) {
    ferry_fortran_array array = describe(call, name, descriptor);
    if (call->status == FERRY_OK && array.count > 0 && ferry_fortran_is_ordinary(array.data)) {
        call->ordinary = name;
    }
    return array;
}

ferry_fortran_array ferry_fortran_elements(ferry_fortran_call *call, const char *name,
                                           ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_section(call, name, descriptor);
    need_contiguous(call, name, descriptor);
    return array;
}

ferry_fortran_array ferry_fortran_numbers(ferry_fortran_call *call, const char *name,
                                          ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_elements(call, name, descriptor);
    if (array.type == ferry_detail_type_none) {
        ferry_fortran_refuse_type(call, array, "an integer of up to 8 bytes, real(4) or real(8)");
    }
    return array;
}

ferry_fortran_array ferry_fortran_reals(ferry_fortran_call *call, const char *name,
                                        ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_elements(call, name, descriptor);
    if (!is_real(array)) {
        ferry_fortran_refuse_type(call, array, "real(4) or real(8)");
    }
    return array;
}

ferry_fortran_array ferry_fortran_indices(ferry_fortran_call *call, const char *name,
                                          ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_elements(call, name, descriptor);
    if (array.type != ferry_detail_type_i32 && array.type != ferry_detail_type_i64) {
        ferry_fortran_refuse_type(call, array, "integer(int32) or integer(int64)");
    }
    return array;
}

ferry_fortran_array ferry_fortran_flags(ferry_fortran_call *call, ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_elements(call, "flags", descriptor);
    if (array.elem_size != 1) {
        ferry_fortran_refuse_type(call, array, "logical(c_bool) or integer(int8)");
    }
    return array;
}

ferry_fortran_array ferry_fortran_sizes(ferry_fortran_call *call, const char *name,
                                        ferry_descriptor descriptor) {
    ferry_fortran_array array = ferry_fortran_elements(call, name, descriptor);
    if (array.type != ferry_detail_type_i64) {
        ferry_fortran_refuse_type(call, array, "integer(int64)");
    }
    return array;
}

ferry_fortran_array ferry_fortran_like(ferry_fortran_call *call, const char *name,
                                       ferry_descriptor descriptor, ferry_fortran_array model) {
    ferry_fortran_array array = ferry_fortran_elements(call, name, descriptor);
    ferry_fortran_need_type_of(call, array, model);
    ferry_fortran_need_size_of(call, array, model);
    return array;
}

size_t *ferry_fortran_count(ferry_fortran_call *call, const char *name,
                            ferry_descriptor descriptor) {
    if (descriptor == NULL) {
        return NULL;
    }
    ferry_fortran_array array = ferry_fortran_sizes(call, name, descriptor);
    ferry_fortran_need_count(call, array, 1, "for one number");
    return array.data;
}

void ferry_fortran_need_end(ferry_fortran_call *call, ferry_fortran_array offsets) {
    if (offsets.count == 0) {
        ferry_fortran_need_count(call, offsets, 1, "or more: the last one marks the end");
    }
}

ferry_fortran_segments ferry_fortran_segments_of(ferry_fortran_call *call,
                                                 ferry_fortran_array input,
                                                 ferry_descriptor offsets,
                                                 ferry_descriptor length) {
    if ((offsets == NULL) == (length == NULL)) {
        ferry_fortran_refuse(call, "offsets and length are both %s; give one of them",
                             offsets == NULL ? "absent" : "present");
    }
    if (offsets != NULL) {
        ferry_fortran_array starts = ferry_fortran_indices(call, "offsets", offsets);
        ferry_fortran_need_end(call, starts);
        return (ferry_fortran_segments){starts.type == ferry_detail_type_i32
                                            ? ferry_detail_offsets_of_int(starts.data)
                                            : ferry_detail_offsets_of_size(starts.data),
                                        starts.count - 1, 0};
    }
    size_t each = ferry_fortran_at_least(call, "length", length, 1);
    if (each == 0 || input.count % each != 0) {
        ferry_fortran_refuse(call,
                             "%s has %zu elements; give it a multiple of length, which is %zu",
                             input.name, input.count, each);
        return (ferry_fortran_segments){0};
    }
    return (ferry_fortran_segments){ferry_detail_offsets_of_size(NULL), input.count / each, each};
}

ferry_fortran_array ferry_fortran_values(ferry_fortran_call *call, const char *name,
                                         ferry_descriptor descriptor, size_t count) {
    ferry_fortran_array array = describe(call, name, descriptor);
    need_contiguous(call, name, descriptor);
    ferry_fortran_need_count(call, array, count, "as the call reads that many");
    if (call->status == FERRY_OK && memory_of(array) != FERRY_MEMORY_PAGEABLE &&
        memory_of(array) != FERRY_MEMORY_PINNED) {
        ferry_fortran_refuse(call, "%s is device or freed memory; pass a value of the host's",
                             name);
    }
    return array;
}

static int64_t integer_at(ferry_fortran_array array, size_t i) {
    switch (array.elem_size) {
    case sizeof(int8_t):
        return ((const int8_t *)array.data)[i];
    case sizeof(int16_t):
        return ((const int16_t *)array.data)[i];
    case sizeof(int32_t):
        return ((const int32_t *)array.data)[i];
    default:
        return ((const int64_t *)array.data)[i];
    }
}

void ferry_fortran_integers(ferry_fortran_call *call, int64_t *integers, const char *name,
                            ferry_descriptor descriptor, size_t count) {
    ferry_fortran_array array = {0};
    if (descriptor != NULL) {
        array = ferry_fortran_values(call, name, descriptor, count);
        if (!is_integer(array)) {
            ferry_fortran_refuse_type(call, array, "an integer");
        }
    }
    for (size_t i = 0; i < count; i++) {
        integers[i] = array.data != NULL && call->status == FERRY_OK ? integer_at(array, i) : 0;
    }
}

size_t ferry_fortran_at_least(ferry_fortran_call *call, const char *name,
                              ferry_descriptor descriptor, int least) {
    int64_t value;
    ferry_fortran_integers(call, &value, name, descriptor, 1);
    if (descriptor != NULL && value < least) {
        ferry_fortran_refuse(call, "%s is %lld; make it %d or more", name, (long long)value, least);
    }
    return (size_t)value;
}

ferry_scalar ferry_fortran_scalar(ferry_fortran_call *call, const char *name,
                                  ferry_descriptor descriptor) {
    if (descriptor == NULL) {
        return (ferry_scalar){0};
    }
    ferry_fortran_array value = ferry_fortran_values(call, name, descriptor, 1);
    if (value.type == ferry_detail_type_none) {
        ferry_fortran_refuse_type(call, value, "an integer or a real");
    }
    if (call->status != FERRY_OK) {
        return (ferry_scalar){0};
    }
    if (is_integer(value)) {
        return ferry_scalar_i64(integer_at(value, 0));
    }
    return ferry_scalar_f64(value.type == ferry_detail_type_f32 ? *(const float *)value.data
                                                                : *(const double *)value.data);
}

bool ferry_fortran_logical(ferry_fortran_call *call, const char *name,
                           ferry_descriptor descriptor) {
    if (descriptor == NULL) {
        return false;
    }
    ferry_fortran_array value = ferry_fortran_values(call, name, descriptor, 1);
    if (!is_logical(value)) {
        ferry_fortran_refuse_type(call, value, "logical");
    }
    return call->status == FERRY_OK && integer_at(value, 0) != 0;
}
