/* The messages of a round. After an error on one link, the others are still served. */
#include "device/device.h"
#include "halo/plan.h"

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): requests outlive the call that starts them

/* A GPU-aware MPI looks at pointers, and copies, on the thread's current device. */
static ferry_saved_context enter_context(const ferry_halo *halo) {
    return halo->route == FERRY_HALO_DEVICE ? ferry_enter_device(halo->device)
                                            : (ferry_saved_context){0};
}

static ferry_status post_receive(ferry_halo *halo, const char *call, ferry_halo_link *link) {
    return ferry_mpi_call(call, MPI_Irecv, link->inbox[0], link->is_shared ? 0 : (int)link->bytes,
                          MPI_BYTE, link->rank, MPI_ANY_TAG, halo->comm, &link->receive);
}

static ferry_status post_send(ferry_halo *halo, const char *call, ferry_halo_link *link, int tag) {
    int bytes = link->is_shared || tag != FERRY_OK ? 0 : (int)link->bytes;
    return ferry_mpi_call(call, MPI_Isend, link->outbox[0], bytes, MPI_BYTE, link->rank, tag,
                          halo->comm, &link->send);
}

static void post_on_link(ferry_halo *halo, const char *call, ferry_halo_link *link, int tag,
                         ferry_failure *first) {
    ferry_status status = post_receive(halo, call, link);
    if (status != FERRY_OK) {
        link->receive = MPI_REQUEST_NULL;
    } else {
        status = post_send(halo, call, link, tag);
    }
    if (status != FERRY_OK) {
        ferry_mpi_keep_first(first, status);
        link->closed = true;
        if (post_send(halo, call, link, ferry_halo_tag_closed) != FERRY_OK) {
            link->send = MPI_REQUEST_NULL;
        }
    }
}

ferry_status ferry_halo_post(ferry_halo *halo, const char *call, int tag) {
    ferry_failure first = {0};
    const ferry_saved_context previous = enter_context(halo);
    /* With shared memory, a message stands for data that MPI does not see. */
    atomic_thread_fence(memory_order_release);
    for (ferry_halo_link *link = halo->links; link < halo->links + halo->link_count; link++) {
        link->receive = link->send = MPI_REQUEST_NULL;
        if (!link->closed) {
            post_on_link(halo, call, link, tag, &first);
        }
    }
    ferry_leave_device(&previous);
    halo->in_flight = true;
    return ferry_mpi_raise(&first);
}

static ferry_status check_tag(const char *call, const ferry_halo_link *link, int tag) {
    if (link->closed) {
        return ferry_fail(
            FERRY_ERR_ARGUMENT, call,
            "rank %d has destroyed its plan, or an MPI error has cut it off; make the "
            "same exchanges on all ranks",
            link->rank);
    }
    if (tag != FERRY_OK) {
        return ferry_fail((ferry_status)tag, call,
                          "rank %d failed with %s, and sent no halo; see the message on that rank",
                          link->rank, ferry_status_name((ferry_status)tag));
    }
    return FERRY_OK;
}

ferry_status ferry_halo_await(ferry_halo *halo, const char *call, bool given_up) {
    ferry_failure first = {0};
    const ferry_saved_context previous = enter_context(halo);
    for (ferry_halo_link *link = halo->links; link < halo->links + halo->link_count; link++) {
        MPI_Status received;
        ferry_status status = ferry_mpi_call(call, MPI_Wait, &link->receive, &received);
        if (status == FERRY_OK) {
            link->closed |= received.MPI_TAG == ferry_halo_tag_closed;
            status = given_up ? FERRY_OK : check_tag(call, link, received.MPI_TAG);
        }
        ferry_mpi_keep_first(&first, status);
        ferry_mpi_keep_first(&first,
                             ferry_mpi_call(call, MPI_Wait, &link->send, MPI_STATUS_IGNORE));
    }
    atomic_thread_fence(memory_order_acquire);
    ferry_leave_device(&previous);
    halo->in_flight = false;
    return ferry_mpi_raise(&first);
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
