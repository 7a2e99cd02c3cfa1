/* Keeps a player's program free of races, by vector clocks. */
#include "model.h"

static void join(moment *into, const moment *other) {
    for (size_t queue = 0; queue < QUEUES; queue++) {
        into->on[queue] = into->on[queue] > other->on[queue] ? into->on[queue] : other->on[queue];
    }
}

void open_queue(player *self, size_t queue) {
    ferry_device *device = self->world->devices[draw(self, DEVICE_CHOICES)];
    unsigned flags = draw(self, 8) == 0 ? FERRY_QUEUE_BLOCKING : 0;
    flags |= draw(self, 8) == 0 ? FERRY_QUEUE_TASK_ENGINE : 0;
    self->queues[queue] = ferry_queue_create(device, flags);
    succeeded(self, status_of_pointer(self->queues[queue]));
}

void close_queue(player *self, size_t queue) {
    succeeded(self, ferry_queue_destroy(self->queues[queue]));
    join(&self->finished, &self->follows[queue]);
    /* A graph may outlive its queue. */
    ferry_graph_destroy(self->recordings[queue].graph);
    self->recordings[queue] = (recording){0};
}

void wait_for_queue(player *self, size_t queue) {
    ferry_queue *awaited = self->queues[queue];
    succeeded(self, draw(self, 16) == 0 ? ferry_device_wait(ferry_queue_device(awaited))
                                        : ferry_queue_wait(awaited));
    join(&self->finished, &self->follows[queue]);
}

static void order_after(player *self, size_t queue, size_t earlier) {
    size_t way = draw(self, 16);
    if (way == 0) {
        wait_for_queue(self, earlier);
        return;
    }
    ferry_event *event = ferry_event_record(self->queues[earlier]);
    if (succeeded(self, status_of_pointer(event))) {
        succeeded(self, way == 1 ? ferry_event_wait(event)
                                 : ferry_queue_wait_event(self->queues[queue], event));
        join(way == 1 ? &self->finished : &self->follows[queue], &self->follows[earlier]);
        ferry_event_destroy(event);
    }
}

void order_before_use(player *self, size_t queue, const array *target, bool writes) {
    const moment *conflicts = writes ? &target->used : &target->written;
    for (size_t other = 0; other < QUEUES; other++) {
        join(&self->follows[queue], &self->finished);
        if (self->follows[queue].on[other] < conflicts->on[other]) {
            order_after(self, queue, other);
        }
    }
    join(&self->follows[queue], &self->finished);
}

void note_use(player *self, size_t queue, array *target, bool writes) {
    uint64_t now = ++self->ticks;
    self->follows[queue].on[queue] = now;
    target->used.on[queue] = now;
    if (writes) {
        target->written.on[queue] = now;
    }
    target->last_queue = queue;
}
