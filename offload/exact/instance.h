/* A template for the kernels that add up numbers of FERRY_TYPE, or with EXACT_FACTORS 2 their
 * products. It defines FERRY_NAME as an exact_request's `add_launch`. */
#include "exact/digits.h"
#include "exact/host.h"

#include <ferry/atomic.h>
#include <ferry/detail/algo/common/kernel_error.h>
#include <ferry/detail/algo/common/resident.h>
#include <ferry/detail/arch/tuning/exact.h>

#define MY FERRY_DETAIL_MY

FERRY_DETAIL_INLINE exact_terms MY(terms)(void) {
    return (exact_terms){exact_format_of(sizeof(FERRY_TYPE)), EXACT_FACTORS == 2};
}

FERRY_DETAIL_INLINE uint64_t MY(bits_at)(const void *array, size_t index) {
    __typeof__(_Generic((FERRY_TYPE)0, float: (uint32_t)0, double: (uint64_t)0)) bits = 0;
    ferry_detail_move_pack(&bits, (const FERRY_TYPE *)array + index, sizeof bits, false);
    return bits;
}

FERRY_DETAIL_INLINE uint64_t MY(factor_at)(exact_job job, size_t index) {
    return EXACT_FACTORS == 2 ? MY(bits_at)(job.y, index) : 0;
}

#include "exact/cpu.h"
#include "exact/gpu.h"

static void FERRY_NAME(ferry_detail_builder *builder, exact_job job) {
    ferry_detail_workspace workspace = ferry_detail_builder_workspace(builder);
    job.tickets = (uintptr_t)workspace.tickets;
    if (builder->on_groups) {
        job.parts = (uint32_t)ferry_detail_min_size(ferry_detail_divide_up(job.n, MY(tile)),
                                                    (size_t)builder->compute_units *
                                                        FERRY_DETAIL_EXACT_GROUPS_PER_UNIT);
        job.partials = (uintptr_t)workspace.memory;
        FERRY_DETAIL_ADD_GPU_STEP(builder, MY(groups), job, job.parts, 0);
    } else {
        job.parts = (uint32_t)ferry_detail_min_size(
            ferry_detail_divide_up(job.n, FERRY_DETAIL_EXACT_PART_ELEMENTS), builder->threads);
        job.partials =
            (uintptr_t)ferry_detail_builder_scratch(builder, job.parts, sizeof(ferry_exact));
        FERRY_DETAIL_ADD_CPU_STEP(builder, MY(cores), job, job.parts, job.parts == 1);
    }
}

#undef MY
#undef EXACT_FACTORS
#include <ferry/detail/algo/common/end.h>
