/* The steps of an exchange, in the order of a queue.
 *
 * A rank sends only when all of the plan's earlier work is done. So its message also says that it
 * has unpacked the round before, whose memory the neighbour then packs into again. */
#include "device/device.h"
#include "halo/plan.h"
#include "queue/queue.h"

#include <string.h>

ferry_status ferry_halo_check_queue(const ferry_halo *halo, const char *call,
                                    const ferry_queue *queue) {
    ferry_status status = ferry_queue_check_live(queue, call);
    if (status == FERRY_OK && ferry_queue_device(queue) != halo->device) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "queue is on %s; use one on %s, which the plan was made for",
                          ferry_queue_device(queue)->name, halo->device->name);
    }
    return status;
}

ferry_status ferry_halo_mark(ferry_halo *halo, const char *call, ferry_queue *queue) {
    ferry_event_destroy(halo->latest);
    halo->latest = ferry_event_record(queue);
    halo->latest_queue = ferry_queue_id(queue);
    if (halo->latest != NULL) {
        return FERRY_OK;
    }
    ferry_status status = ferry_mpi_adopt(call, ferry_failed_status());
    (void)ferry_queue_wait_until(queue, ferry_queue_position(queue));
    return status;
}

static void wait_for_work(const ferry_halo *halo) {
    if (!ferry_event_done(halo->latest)) {
        (void)ferry_event_wait(halo->latest);
    }
}

void ferry_halo_settle(ferry_halo *halo, const char *call) {
    wait_for_work(halo);
    if (halo->in_flight) {
        (void)ferry_halo_await(halo, call, true);
    }
}

static ferry_status check_plan(const ferry_halo *halo, const char *call, bool expects_begun) {
    if (halo == NULL) {
        return ferry_fail_null(call, "halo");
    }
    if (ferry_mpi_check_comm(call, halo->comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (halo->begun != expects_begun) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          halo->begun
                              ? "halo has an exchange under way; call ferry_halo_end() first"
                              : "halo has no exchange under way; call ferry_halo_begin() "
                                "first, and look at its status");
    }
    return FERRY_OK;
}

/* Tells the neighbours of the thread's last failure. It does not wait for them, since they may
 * first make a collective call that this rank will not join. */
static ferry_status give_up(ferry_halo *halo, const char *call) {
    const ferry_failure cause = *ferry_thread_failure();
    wait_for_work(halo);
    (void)ferry_halo_post(halo, call, (int)cause.status);
    return ferry_mpi_raise(&cause);
}

/* A pack or an unpack that failed may still have enqueued a part of its work. */
static ferry_status mark_after(ferry_halo *halo, const char *call, ferry_queue *queue,
                               ferry_status status) {
    ferry_failure first = {0};
    ferry_mpi_keep_first(&first, ferry_mpi_adopt(call, status));
    ferry_mpi_keep_first(&first, ferry_halo_mark(halo, call, queue));
    return ferry_mpi_raise(&first);
}

static ferry_status enqueue_pack(ferry_halo *halo, const char *call, ferry_queue *queue) {
    if (halo->latest_queue != ferry_queue_id(queue) && !ferry_event_done(halo->latest) &&
        ferry_queue_wait_event(queue, halo->latest) != FERRY_OK) {
        return ferry_mpi_adopt(call, ferry_failed_status());
    }
    /* A failed queue skips the pack, and another thread's wait could take that failure away before
     * the event that follows it. */
    if (halo->link_count > 0) {
        ferry_event_destroy(halo->before_pack);
        halo->before_pack = ferry_event_record(queue);
        if (halo->before_pack == NULL) {
            return ferry_mpi_adopt(call, ferry_failed_status());
        }
    }
    return mark_after(halo, call, queue, ferry_halo_pack(halo, queue));
}

ferry_status ferry_halo_start(const char *call, ferry_status status, ferry_queue *queue,
                              ferry_halo *halo, const ferry_pitched *fields, size_t field_count) {
    if (check_plan(halo, call, false) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (halo->in_flight) {
        ferry_halo_settle(halo, call);
    }
    halo->round++;
    if (status != FERRY_OK || ferry_halo_check_queue(halo, call, queue) != FERRY_OK ||
        ferry_halo_check_fields(halo, call, fields, field_count) != FERRY_OK) {
        return give_up(halo, call);
    }
    if (field_count > 0) {
        memcpy(halo->fields, fields, field_count * sizeof *fields);
    }
    halo->begun = enqueue_pack(halo, call, queue) == FERRY_OK;
    return halo->begun ? FERRY_OK : give_up(halo, call);
}

static ferry_status transfer(ferry_halo *halo, const char *call) {
    ferry_failure first = {0};
    ferry_mpi_keep_first(&first, ferry_halo_post(halo, call, FERRY_OK));
    ferry_mpi_keep_first(&first, ferry_halo_await(halo, call, first.status != FERRY_OK));
    return ferry_mpi_raise(&first);
}

ferry_status ferry_halo_finish(const char *call, ferry_queue *queue, ferry_halo *halo) {
    if (check_plan(halo, call, true) != FERRY_OK) {
        return ferry_failed_status();
    }
    halo->begun = false;
    if (ferry_halo_check_queue(halo, call, queue) != FERRY_OK) {
        return give_up(halo, call);
    }
    if (halo->link_count == 0) {
        return halo->latest_queue == ferry_queue_id(queue)
                   ? FERRY_OK
                   : ferry_mpi_adopt(call, ferry_queue_wait_event(queue, halo->latest));
    }
    if (ferry_event_wait(halo->latest) != FERRY_OK ||
        ferry_event_wait(halo->before_pack) != FERRY_OK) {
        (void)ferry_mpi_adopt(call, ferry_failed_status());
        return give_up(halo, call);
    }
    ferry_status status = transfer(halo, call);
    return status != FERRY_OK ? status
                              : mark_after(halo, call, queue, ferry_halo_unpack(halo, queue));
}

ferry_status ferry_halo_begin(ferry_queue *queue, ferry_halo *halo, const ferry_pitched *fields,
                              size_t field_count) {
    FERRY_CALL_ON(queue);
    return ferry_halo_start(__func__, FERRY_OK, queue, halo, fields, field_count);
}

ferry_status ferry_halo_end(ferry_queue *queue, ferry_halo *halo) {
    FERRY_CALL_ON(queue);
    return ferry_halo_finish(__func__, queue, halo);
}

ferry_status ferry_halo_exchange(ferry_queue *queue, ferry_halo *halo, const ferry_pitched *fields,
                                 size_t field_count) {
    FERRY_CALL_ON(queue);
    ferry_status status = ferry_halo_start(__func__, FERRY_OK, queue, halo, fields, field_count);
    return status != FERRY_OK ? status : ferry_halo_finish(__func__, queue, halo);
}
