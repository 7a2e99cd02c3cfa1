/* Plans and exchanges for Fortran arrays. A rank whose arguments are refused still tells the
 * others.
 */
#include "halo/plan.h"
#include "handle.h"
#include "queue/queue.h"

#include <ferry/memory.h>
#include <stdlib.h>

enum { most_arrays = 8 };

static size_t extent_of(ferry_descriptor array, int dim) {
    CFI_index_t extent = dim < array->rank ? array->dim[dim].extent : 1;
    return extent > 0 ? (size_t)extent : 0;
}

static void read_sizes(ferry_fortran_call *call, size_t *sizes, const char *name,
                       ferry_descriptor list, size_t count) {
    int64_t *numbers = (int64_t *)sizes;
    ferry_fortran_integers(call, numbers, name, list, count);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] < 0) {
            ferry_fortran_refuse(call, "%s(%zu) is %lld; make it 0 or more", name, i + 1,
                                 (long long)numbers[i]);
        }
    }
}

static ferry_halo_block read_block(ferry_fortran_call *call, size_t dims, ferry_descriptor interior,
                                   ferry_descriptor depth) {
    ferry_halo_block block = {.interior = ferry_extent_1d(1)};
    read_sizes(call, block.interior.size, "interior", interior, dims);
    read_sizes(call, block.depth, "depth", depth, depth->rank == 0 ? 1 : dims);
    for (size_t dim = 1; depth->rank == 0 && dim < dims; dim++) {
        block.depth[dim] = block.depth[0];
    }
    return block;
}

static int saturated(int64_t number) {
    return number == (int)number ? (int)number : INT_MAX;
}

/* The module declares it. */
FERRY_DETAIL_API ferry_halo *
ferry_fortran_halo_create(ferry_queue *queue, ferry_descriptor handle, ferry_descriptor interior,
                          ferry_descriptor depth, ferry_descriptor elem_sizes,
                          ferry_descriptor neighbours, ferry_descriptor corners,
                          ferry_descriptor route);

ferry_halo *ferry_fortran_halo_create(ferry_queue *queue, ferry_descriptor handle,
                                      ferry_descriptor interior, ferry_descriptor depth,
                                      ferry_descriptor elem_sizes, ferry_descriptor neighbours,
                                      ferry_descriptor corners, ferry_descriptor route) {
    FERRY_CALL();
    ferry_fortran_call call = ferry_fortran_begin("ferry_halo_create", queue);
    MPI_Comm comm = MPI_COMM_NULL;
    if (ferry_fortran_comm(&comm, call.name, handle) != FERRY_OK) {
        return NULL;
    }
    size_t dims = extent_of(interior, 0);
    if (dims < 1 || dims > 3) {
        ferry_fortran_refuse(&call, "interior has %zu elements; give it 1 to 3", dims);
        dims = 1;
    }
    ferry_halo_block block = read_block(&call, dims, interior, depth);

    int64_t listed[ferry_halo_faces];
    int ranks[ferry_halo_faces];
    ferry_fortran_integers(&call, listed, "neighbours", neighbours, 2 * dims);
    for (size_t face = 0; face < ferry_halo_faces; face++) {
        ranks[face] = face < 2 * dims ? saturated(listed[face]) : MPI_PROC_NULL;
    }
    int64_t route_number = 0;
    ferry_fortran_integers(&call, &route_number, "route", route, 1);
    ferry_halo_options options = {neighbours != NULL ? ranks : NULL,
                                  ferry_fortran_logical(&call, "corners", corners),
                                  (ferry_halo_route)saturated(route_number)};

    size_t count = extent_of(elem_sizes, 0);
    size_t *sizes = calloc(count + 1, sizeof *sizes);
    if (sizes != NULL) {
        read_sizes(&call, sizes, "elem_sizes", elem_sizes, count);
    }
    ferry_halo *halo =
        ferry_halo_make(call.name, sizes != NULL ? call.status : ferry_fail_host_memory(call.name),
                        queue, comm, block, sizes, count, options);
    free(sizes);
    return halo;
}

/* In elements, or 0 if the array has no second element in that dimension. */
static size_t stride_of(ferry_fortran_call *call, const char *name, ferry_descriptor array,
                        int dim) {
    if (dim >= array->rank || array->dim[dim].extent <= 1 || array->elem_len == 0) {
        return 0;
    }
    CFI_index_t bytes = array->dim[dim].sm;
    CFI_index_t size = (CFI_index_t)array->elem_len;
    if (bytes <= 0 || bytes % size != 0 || (dim == 0 && bytes != size)) {
        ferry_fortran_refuse(call, "%s has gaps within a column, or runs backwards; pass a block",
                             name);
    }
    return (size_t)(bytes / size);
}

static ferry_pitched centred(ferry_fortran_call *call, const ferry_halo *halo, const char *name,
                             ferry_descriptor array) {
    (void)stride_of(call, name, array, 0);
    ferry_pitched field = ferry_pitched_3d(array->base_addr, stride_of(call, name, array, 1),
                                           stride_of(call, name, array, 2));
    for (int dim = 0; dim < 3; dim++) {
        size_t extent = extent_of(array, dim);
        size_t inner = halo->block.interior.size[dim];
        size_t least = inner + (2 * halo->block.depth[dim]);
        /* Taking the rest for a margin would exchange only the middle one of an array's levels. */
        if (least == 1 && extent > 1) {
            ferry_fortran_refuse(call,
                                 "%s has %zu elements in dimension %d, but the plan has one; add "
                                 "them to its interior, with a depth of 0, or pass one of them",
                                 name, extent, dim + 1);
        }
        if (extent < least || (extent - inner) % 2 != 0) {
            ferry_fortran_refuse(call,
                                 "%s has %zu elements in dimension %d; give it the interior's %zu, "
                                 "with a margin of %zu or more that is the same on both sides",
                                 name, extent, dim + 1, inner, halo->block.depth[dim]);
        }
        field.origin[dim] = (extent - inner) / 2;
    }
    return field;
}

/* Adds those of the array's fields that the plan has room for, and counts them all. */
static void add_fields(ferry_fortran_call *call, const ferry_halo *halo, ferry_pitched *fields,
                       size_t *count, const char *name, ferry_descriptor array) {
    size_t elem_size = ferry_fortran_section(call, name, array).elem_size;
    if (array->rank > 4) {
        ferry_fortran_refuse(call, "%s has rank %d; pass at most 4 dimensions", name, array->rank);
    }
    if (call->status != FERRY_OK) {
        return;
    }
    ferry_pitched field = centred(call, halo, name, array);
    size_t step = stride_of(call, name, array, 3) * elem_size;
    for (size_t i = 0; i < extent_of(array, 3) && call->status == FERRY_OK; i++, ++*count) {
        if (*count >= halo->field_count) {
            continue;
        }
        if (elem_size != halo->elem_sizes[*count]) {
            ferry_fortran_refuse(call,
                                 "%s has elements of %zu bytes, but elem_sizes(%zu) was %zu; pass "
                                 "the fields in the plan's order",
                                 name, elem_size, *count + 1, halo->elem_sizes[*count]);
        }
        fields[*count] = field;
        fields[*count].data = (char *)field.data + (i * step);
    }
}

static ferry_status begin(const char *name, ferry_queue *queue, ferry_halo *halo,
                          const ferry_descriptor arrays[most_arrays]) {
    FERRY_CALL_ON(queue);
    static const char *const names[most_arrays] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    if (halo == NULL) {
        return ferry_fail_null(name, "halo");
    }
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    ferry_pitched *fields = calloc(halo->field_count + 1, sizeof *fields);
    call.status = fields != NULL ? call.status : ferry_fail_host_memory(name);
    size_t count = 0;
    for (size_t i = 0; i < most_arrays && fields != NULL; i++) {
        if (arrays[i] != NULL) {
            add_fields(&call, halo, fields, &count, names[i], arrays[i]);
        }
    }
    ferry_status status = ferry_halo_start(name, call.status, queue, halo, fields, count);
    free(fields);
    /* A failure of the queue is for the end to return. */
    if (status == FERRY_OK && call.ordinary != NULL) {
        ferry_halo_settle(halo, name);
    }
    return status;
}

static ferry_status end(const char *name, ferry_queue *queue, ferry_halo *halo) {
    FERRY_CALL_ON(queue);
    ferry_status status = ferry_halo_finish(name, queue, halo);
    for (size_t i = 0; status == FERRY_OK && i < halo->field_count; i++) {
        ferry_pointer_properties memory;
        if (halo->fields[i].data != NULL &&
            ferry_pointer_get_properties(halo->fields[i].data, &memory) == FERRY_OK &&
            memory.kind == FERRY_MEMORY_PAGEABLE) {
            return ferry_queue_finish(queue, name);
        }
    }
    return status;
}

#define ARRAYS                                                                                     \
    ferry_descriptor a, ferry_descriptor b, ferry_descriptor c, ferry_descriptor d,                \
        ferry_descriptor e, ferry_descriptor f, ferry_descriptor g, ferry_descriptor h

FERRY_FORTRAN_ENTRY(halo_begin, ferry_queue *queue, ferry_halo *halo, ARRAYS) {
    return begin("ferry_halo_begin", queue, halo, (ferry_descriptor[]){a, b, c, d, e, f, g, h});
}

FERRY_FORTRAN_ENTRY(halo_end, ferry_queue *queue, ferry_halo *halo) {
    return end("ferry_halo_end", queue, halo);
}

FERRY_FORTRAN_ENTRY(halo_exchange, ferry_queue *queue, ferry_halo *halo, ARRAYS) {
    const char *name = "ferry_halo_exchange";
    ferry_status status = begin(name, queue, halo, (ferry_descriptor[]){a, b, c, d, e, f, g, h});
    return status != FERRY_OK ? status : end(name, queue, halo);
}
