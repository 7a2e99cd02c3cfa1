#include "copy/fill.h"

#include "copy/direct.h"
#include "copy/enqueue.h"
#include "copy/fill_kernels.h"
#include "copy/host.h"
#include "copy/launches.h"
#include "copy/plan.h"
#include "queue/queue.h"

#include <ferry/copy.h>
#include <string.h>

/* The shortest period of the value that divides a pattern, or 0. Zeros of any size have one. */
static size_t pattern_period(const char *value, size_t elem_size) {
    for (size_t period = 1; period <= ferry_pattern_bytes && elem_size % period == 0; period *= 2) {
        if (memcmp(value, value + period, elem_size - period) == 0) {
            return period;
        }
    }
    return 0;
}

static void fill_first_run(ferry_steps *steps, const ferry_transfer *fill, size_t period) {
    ferry_launch_request request = ferry_request_on(steps, fill->to.device);
    char *dst = fill->dst.begin;
    ferry_command *launch = NULL;
    ferry_status status = FERRY_OK;
    if (period != 0) {
        status =
            ferry_prepare_pattern(&launch, request, dst, fill->dst.run, fill->src.begin, period);
    } else {
        const ferry_copy_side first = {.device = request.device, .pointer = dst};
        ferry_add_step(
            steps,
            ferry_store_command(steps->call, steps->queue, first, fill->src.begin, fill->src.run),
            0);
        status = ferry_prepare_repeat(&launch, request, dst, fill->dst.run, fill->src.run);
    }
    ferry_add_launch(steps, status, &launch, fill->dst.run);
}

/* Copies the first run over the rest of its plane, or over the other planes. */
static void spread_first_run(ferry_steps *steps, const ferry_transfer *fill, size_t dim) {
    if (fill->dst.count[dim] == 1) {
        return;
    }
    ferry_transfer copy = {.dst = fill->dst, .to = fill->to, .from = fill->to};
    copy.dst.begin += copy.dst.pitch[dim];
    copy.dst.count[dim]--;
    copy.dst.count[1] = dim == 0 ? 1 : copy.dst.count[1];
    copy.src = (ferry_byte_box){.begin = fill->dst.begin,
                                .run = copy.dst.run,
                                .count = {copy.dst.count[0], copy.dst.count[1]}};
    if (ferry_has_own_memory(fill->to.device)) {
        ferry_add_own_launches(steps, fill->to.device, &copy);
    } else {
        ferry_add_step(steps, ferry_host_command(steps->call, &copy, 1),
                       ferry_box_bytes(&copy.dst));
    }
}

void ferry_add_fill(ferry_steps *steps, const ferry_transfer *fill) {
    size_t period = pattern_period(fill->src.begin, fill->src.run);
    if (!ferry_is_flat(fill) && ferry_has_own_memory(fill->to.device) && period != 0 &&
        period <= ferry_word_bytes(fill)) {
        ferry_transfer periodic = *fill;
        periodic.src.run = period;
        ferry_add_own_launches(steps, fill->to.device, &periodic);
        return;
    }
    fill_first_run(steps, fill, period);
    spread_first_run(steps, fill, 0);
    spread_first_run(steps, fill, 1);
}

ferry_status ferry_fill(ferry_queue *queue, void *dst, const void *value, size_t count,
                        size_t elem_size) {
    FERRY_CALL_ON(queue);
    size_t bytes = 0;
    ferry_status status = queue == NULL ? ferry_fail_null(__func__, "queue")
                                        : ferry_checked_bytes(&bytes, __func__, count, elem_size);
    if (status != FERRY_OK || bytes == 0) {
        return status;
    }
    ferry_place to;
    status = ferry_locate(&to, __func__, "dst", dst, bytes);
    return status != FERRY_OK ? status
                              : ferry_enqueue_fill(__func__, queue, ferry_flat_box(dst, bytes), to,
                                                   value, elem_size);
}
