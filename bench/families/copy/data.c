#include "copy.h"

#include <string.h>

void *copy_array(bench_session *session, copy_memory memory, size_t count, size_t elem_size) {
    if (memory == copy_pageable) {
        return bench_host_array(session, count, elem_size);
    }
    return (memory == copy_pinned ? bench_pinned_array : bench_device_array)(session, count,
                                                                             elem_size);
}

const void *copy_input(bench_session *session, const void **host, copy_memory memory,
                       bench_type type, size_t count) {
    bench_input input = bench_random(session, type, count, 0);
    *host = input.host;
    if (memory != copy_pinned) {
        return memory == copy_pageable ? input.host : input.device;
    }
    void *pinned = bench_pinned_array(session, count, bench_type_size(type));
    bench_copy(session, pinned, input.device, count * bench_type_size(type));
    return pinned;
}

static size_t start_of_row(const ferry_pitched *array, size_t y, size_t z) {
    return array->origin[0] + (array->origin[1] + y) * array->row_pitch +
           (array->origin[2] + z) * array->plane_pitch;
}

void copy_by_rows(void *dst, const void *src, const ferry_box_transfer *copy) {
    const size_t *size = copy->extent.size;
#pragma omp parallel for collapse(2) if (size[1] * size[2] >= 1024)
    for (size_t z = 0; z < size[2]; z++) {
        for (size_t y = 0; y < size[1]; y++) {
            memcpy((char *)dst + start_of_row(&copy->dst, y, z) * copy->elem_size,
                   (const char *)src + start_of_row(&copy->src, y, z) * copy->elem_size,
                   size[0] * copy->elem_size);
        }
    }
}
