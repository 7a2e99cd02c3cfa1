/* Chooses a player's moves. */
#include "model.h"

#include <stdio.h>

/* SplitMix64. */
size_t draw(player *self, size_t below) {
    uint64_t bits = self->random += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return (bits ^ (bits >> 31)) % below;
}

void report(world *in, const char *format, ...) {
    if (!atomic_exchange(&in->failed, true)) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(in->failure, sizeof in->failure, format, arguments);
        va_end(arguments);
    }
}

bool succeeded(player *self, ferry_status status) {
    if (status == FERRY_ERR_NO_MEMORY && self->world->has_budget) {
        atomic_fetch_add_explicit(&self->world->refusals, 1, memory_order_relaxed);
        (void)ferry_last_status(); /* it is handled, so no wait is to return it */
    } else if (status != FERRY_OK) {
        report(self->world, "%s: %s", ferry_status_name(status), ferry_last_error());
    }
    return status == FERRY_OK;
}

static void order_before(player *self, size_t queue, operation step) {
    order_before_use(self, queue, step.to, true);
    if (step.from) {
        order_before_use(self, queue, step.from, false);
    }
}

static void note_done(player *self, size_t queue, operation step) {
    model_operation(step);
    note_use(self, queue, step.to, true);
    if (step.from) {
        note_use(self, queue, step.from, false);
    }
}

static void operate(player *self, size_t queue, array *target) {
    operation step = draw_operation(self, queue, target);
    order_before(self, queue, step);
    if (succeeded(self, enqueue_operation(self->queues[queue], step))) {
        note_done(self, queue, step);
    }
}

static void discard_recording(recording *kept) {
    ferry_graph_destroy(kept->graph);
    *kept = (recording){0};
}

static void record(player *self, size_t queue, array *target) {
    recording *made = &self->recordings[queue];
    discard_recording(made);
    succeeded(self, ferry_graph_begin(self->queues[queue]));
    for (size_t left = 1 + draw(self, GRAPH_STEPS); left > 0; left--) {
        operation step = draw_operation(self, queue, target);
        if (succeeded(self, enqueue_operation(self->queues[queue], step))) {
            made->steps[made->step_count++] = step;
        }
        target = step.from && draw(self, 2) == 0 ? step.from : target;
    }
    made->graph = ferry_graph_end(self->queues[queue]);
    succeeded(self, status_of_pointer(made->graph));
}

static void replay(player *self, size_t queue) {
    const recording *kept = &self->recordings[queue];
    for (size_t i = 0; i < kept->step_count; i++) {
        order_before(self, queue, kept->steps[i]);
    }
    succeeded(self, ferry_graph_replay(self->queues[queue], kept->graph));
    for (size_t i = 0; i < kept->step_count; i++) {
        note_done(self, queue, kept->steps[i]);
    }
}

static void use_graph(player *self, array *target) {
    size_t queue = SHARED_QUEUES + draw(self, QUEUES - SHARED_QUEUES);
    if (!self->recordings[queue].graph || draw(self, 4) == 0) {
        record(self, queue, target);
    }
    for (size_t left = draw(self, 3); left > 0; left--) {
        replay(self, queue);
    }
}

static size_t draw_queue(player *self, const array *target) {
    return draw(self, 2) == 0 ? target->last_queue : draw(self, QUEUES);
}

static void retire(player *self, array *target) {
    for (recording *kept = self->recordings; kept < self->recordings + QUEUES; kept++) {
        for (size_t i = 0; i < kept->step_count; i++) {
            if (kept->steps[i].to == target || kept->steps[i].from == target) {
                discard_recording(kept);
            }
        }
    }
    verify_array(self, draw_queue(self, target), target);
    free_array(self, draw_queue(self, target), target);
}

static void move(player *self) {
    array *target = &self->arrays[draw(self, ARRAYS)];
    size_t queue = draw_queue(self, target);
    size_t thousandth = draw(self, 1000);
    if (!target->cells) {
        make_array(self, draw(self, QUEUES), target);
    } else if (thousandth < 100) {
        retire(self, target);
    } else if (thousandth < 170) {
        verify_array(self, queue, target);
    } else if (thousandth < 220) {
        use_graph(self, target);
    } else if (thousandth < 225) {
        wait_for_queue(self, queue);
    } else if (thousandth < 226) {
        succeeded(self, ferry_pool_trim(ferry_device_pool(target->device), target->count));
    } else if (thousandth < 232 && queue >= SHARED_QUEUES) {
        close_queue(self, queue);
        open_queue(self, queue);
    } else {
        operate(self, queue, target);
    }
}

void play(player *self) {
    for (size_t queue = 0; queue < QUEUES; queue++) {
        if (queue < SHARED_QUEUES) {
            self->queues[queue] = self->world->queues[queue];
        } else {
            open_queue(self, queue);
        }
    }
    for (; self->operations_left > 0 &&
           !atomic_load_explicit(&self->world->failed, memory_order_relaxed);
         self->operations_left--) {
        move(self);
    }
    for (array *target = self->arrays; target < self->arrays + ARRAYS; target++) {
        if (target->cells) {
            retire(self, target);
        }
    }
    for (size_t queue = SHARED_QUEUES; queue < QUEUES; queue++) {
        close_queue(self, queue);
    }
}
