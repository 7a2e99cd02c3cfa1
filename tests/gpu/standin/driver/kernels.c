/* Imitations of the kernels that the tests need, which take the real ones' parameters. */
#include "parts.h"

#include "core/boxes.h"
#include "core/probe.h"
#include "core/region_facts.h"
#include "support/step.h"

#include <ferry/detail/kernel/gpu_args.h>

#include <string.h>
#include <unistd.h>

enum {
    FIRST_WORD = ferry_first_argument_word,
    GRID_WORDS = sizeof(ferry_detail_near_grid) / sizeof(uint64_t)
};

static uint64_t region_argument(const kernel_call *call, size_t index) {
    return call->words[FIRST_WORD + index];
}

/* Each argument of these kernels begins a word. */
static uint64_t argument(const kernel_call *call, size_t index) {
    return region_argument(call, GRID_WORDS + index);
}

static ferry_detail_axis items_of(const kernel_call *call) {
    ferry_detail_near_grid grid;
    memcpy(&grid, &call->words[FIRST_WORD], sizeof grid);
    require(grid.extent_x <= call->threads, "a thread for each item");
    return (ferry_detail_axis){.first_id = grid.first_x, .extent = grid.extent_x};
}

/* For a kernel whose arguments take so many words. */
static bool is_stopped(const kernel_call *call, size_t argument_words) {
    ferry_detail_near_grid near_grid;
    ferry_detail_far_grid far_grid;
    memcpy(&near_grid, &call->words[FIRST_WORD], sizeof near_grid);
    memcpy(&far_grid, &call->words[FIRST_WORD + GRID_WORDS + argument_words], sizeof far_grid);
    return ferry_detail_is_stopped(near_grid, far_grid);
}

static bool step_cells(uint32_t *cells, size_t count, uint32_t digit) {
    bool reachable = is_reachable(cells, count * sizeof *cells);
    for (size_t i = 0; reachable && i < count; i++) {
        cells[i] = stepped(cells[i], digit);
    }
    return reachable;
}

static bool probe(const void *call) {
    *(ferry_probe_answer *)region_argument(call, 0) = (ferry_probe_answer){
        ferry_processor_gpu, ((const kernel_call *)call)->architecture, 32, 2 * 64};
    return true;
}

static bool write_pattern(const void *call) {
    const uint64_t pattern[] = {argument(call, 2), argument(call, 3)};
    ferry_detail_axis packs = items_of(call);
    for (size_t byte = 0; byte < packs.extent * sizeof pattern; byte++) {
        uintptr_t at = packs.first_id * sizeof pattern + byte;
        if (at >= argument(call, 0) && at < argument(call, 1)) {
            memcpy((void *)at, (const char *)pattern + byte % sizeof pattern, 1);
        }
    }
    return true;
}

static char *run_at(ferry_job_side side, size_t row, size_t rows) {
    return (char *)(side.address + row % rows * side.row_pitch + row / rows * side.plane_pitch);
}

static bool move_runs(ferry_box_job job) {
    const uint64_t value[] = {job.src.row_pitch, job.src.plane_pitch};
    size_t bytes = (size_t)job.run * job.word_bytes;
    size_t runs = job.words / job.run;
    if (!is_reachable(run_at(job.dst, runs - 1, job.rows), bytes) ||
        (job.src.address && !is_reachable(run_at(job.src, runs - 1, job.rows), bytes))) {
        return false;
    }
    for (size_t row = 0; row < runs; row++) {
        char *to = run_at(job.dst, row, job.rows);
        if (job.src.address) {
            memcpy(to, run_at(job.src, row, job.rows), bytes);
        }
        for (size_t at = 0; !job.src.address && at < bytes; at += job.word_bytes) {
            memcpy(to + at, value, job.word_bytes);
        }
    }
    return true;
}

static bool move_box(const void *call) {
    ferry_box_job job;
    memcpy(&job, &((const kernel_call *)call)->words[FIRST_WORD + GRID_WORDS], sizeof job);
    return move_runs(job);
}

static bool move_batch(const void *call) {
    ferry_batch_job batch;
    memcpy(&batch, &((const kernel_call *)call)->words[FIRST_WORD + GRID_WORDS], sizeof batch);
    bool sound = true;
    for (size_t i = 0; sound && i < ferry_boxes_per_launch && batch.ends[i] != 0; i++) {
        sound = move_runs(ferry_job_in_full(batch.boxes[i]));
    }
    return sound;
}

static bool step(const void *call) {
    ferry_detail_axis x = items_of(call);
    return is_stopped(call, 2) || step_cells((uint32_t *)argument(call, 0) + x.first_id, x.extent,
                                             (uint32_t)argument(call, 1));
}

static bool step_by_external(const void *call) {
    uint32_t *digit = module_variable(((const kernel_call *)call)->module, "external_digit");
    return digit && step_cells((uint32_t *)argument(call, 0), 1, (*digit)++);
}

static bool step_in_a_region(const void *call) {
    uint32_t *cell = (uint32_t *)region_argument(call, 1);
    *(uint32_t *)region_argument(call, 0) = *cell;
    return step_cells(cell, 1, 2);
}

static bool linger(const void *call) {
    const atomic_uint *released = (atomic_uint *)argument(call, 0);
    atomic_uint *ended = (atomic_uint *)argument(call, 1);
    union {
        uint64_t word;
        double seconds;
    } most = {argument(call, 2)};
    for (double start = seconds_now();
         !(released && *released) && seconds_now() - start < most.seconds;) {
        usleep(200);
    }
    if (ended) {
        *ended = 1;
    }
    return true;
}

static bool stray(const void *call) {
    return is_reachable((void *)argument(call, 0), sizeof(uint32_t));
}

static bool reverse(const void *call) {
    uint32_t *words = (uint32_t *)argument(call, 0);
    for (size_t low = 0, high = argument(call, 1); low + 1 < high; low++, high--) {
        uint32_t moved = words[low];
        words[low] = words[high - 1];
        words[high - 1] = moved;
    }
    return true;
}

/* It is slow, so that the calls after it find its kernel error still quiet. */
static bool raise_if(const void *call) {
    usleep(10000);
    _Atomic uint64_t *cells = (_Atomic uint64_t *)argument(call, 0);
    if (!is_stopped(call, 4) && *(const bool *)argument(call, 3) &&
        atomic_compare_exchange_strong(cells, &(uint64_t){0}, argument(call, 1)) && cells[1]) {
        *(uint64_t *)cells[1] = (uint32_t)argument(call, 2);
    }
    return true;
}

static bool do_nothing(const void *call) {
    return call != NULL;
}

const imitation *imitation_of(const char *kernel) {
    static const imitation known[] = {{"ferry_probe_device", probe, 0},
                                      {"detail_write_pattern_gpu", write_pattern, 0},
                                      {"detail_move_box_gpu", move_box, 0},
                                      {"detail_move_batch_gpu", move_batch, 0},
                                      {"detail_step_gpu", step, 0},
                                      {"detail_step_by_external_gpu", step_by_external, 0},
                                      {"step_in_a_region", step_in_a_region, 0},
                                      {"detail_linger_gpu", linger, 0},
                                      {"detail_stray_gpu", stray, 0},
                                      {"detail_reverse_beside_own_gpu", reverse, 1024},
                                      {"detail_reverse_", reverse, 0},
                                      {"detail_raise_if_gpu", raise_if, 0},
                                      {"", do_nothing, 0}};
    const imitation *found = known;
    while (!strstr(kernel, found->name_part)) {
        found++;
    }
    return found;
}
