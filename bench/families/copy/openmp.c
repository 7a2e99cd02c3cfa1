#include "copy.h"

#include <omp.h>

/* A build without offload targets neither links nor calls them. */
#pragma weak omp_target_memcpy
#pragma weak omp_target_memcpy_rect

static int number_of(const bench_call *call, copy_memory memory) {
    return memory == copy_on_device ? call->omp_device : omp_get_num_devices();
}

void copy_flat_openmp(bench_call *call) {
    const copy_problem *p = call->problem;
    const ferry_box_transfer *copy = p->copies;
    if (omp_target_memcpy(copy->dst.data, copy->src.data, copy->extent.size[0] * copy->elem_size, 0,
                          0, number_of(call, p->to), number_of(call, p->from)) != 0) {
        bench_fail("omp_target_memcpy failed");
    }
}

/* OpenMP lists the slowest dimension first. */
typedef struct rect {
    size_t origin[3], shape[3];
} rect;

static rect rect_of(const ferry_pitched *array, const ferry_extent *extent) {
    const size_t *origin = array->origin;
    return (rect){
        {origin[2], origin[1], origin[0]},
        {origin[2] + extent->size[2], array->plane_pitch / array->row_pitch, array->row_pitch}};
}

void copy_rect_openmp(bench_call *call) {
    const copy_problem *p = call->problem;
    for (const ferry_box_transfer *copy = p->copies; copy < p->copies + p->count; copy++) {
        const size_t volume[] = {copy->extent.size[2], copy->extent.size[1], copy->extent.size[0]};
        rect dst = rect_of(&copy->dst, &copy->extent);
        rect src = rect_of(&copy->src, &copy->extent);
        if (omp_target_memcpy_rect(copy->dst.data, copy->src.data, copy->elem_size, 3, volume,
                                   dst.origin, src.origin, dst.shape, src.shape,
                                   number_of(call, p->to), number_of(call, p->from)) != 0) {
            bench_fail("omp_target_memcpy_rect failed");
        }
    }
}

void copy_rows_on_host(bench_call *call) {
    const copy_problem *p = call->problem;
    for (const ferry_box_transfer *copy = p->copies; copy < p->copies + p->count; copy++) {
        copy_by_rows(copy->dst.data, copy->src.data, copy);
    }
}
