/* Makes and destroys plans. */
#include "halo/plan.h"

#include "combine.h"
#include "copy/plan.h"
#include "memory/alloc.h"
#include "queue/queue.h"

#include <ferry/memory.h>
#include <stdlib.h>
#include <string.h>

static ferry_status take_arguments(ferry_halo *halo, const char *call, const ferry_queue *queue,
                                   const size_t *elem_sizes, ferry_halo_route route) {
    enum { most_fields = 1 << 16 };
    size_t count = halo->field_count;
    if (ferry_queue_check_live(queue, call) != FERRY_OK) {
        return ferry_failed_status();
    }
    if (elem_sizes == NULL && count > 0) {
        return ferry_fail_null(call, "elem_sizes");
    }
    if (count > most_fields) {
        return ferry_fail(FERRY_ERR_LIMIT, call,
                          "field_count is %zu; use at most %d, or check for a negative size", count,
                          most_fields);
    }
    halo->device = ferry_queue_device(queue);
    halo->elem_sizes = calloc(count + 1, sizeof *halo->elem_sizes);
    halo->fields = calloc(count + 1, sizeof *halo->fields);
    halo->field_boxes = calloc(count + 1, sizeof *halo->field_boxes);
    halo->copies = calloc(count + 1, ferry_halo_directions * sizeof *halo->copies);
    if (halo->elem_sizes == NULL || halo->fields == NULL || halo->field_boxes == NULL ||
        halo->copies == NULL) {
        return ferry_fail_host_memory(call);
    }
    if (count > 0) {
        memcpy(halo->elem_sizes, elem_sizes, count * sizeof *elem_sizes);
    }
    return ferry_halo_choose_route(&halo->route, call, halo->device, route);
}

/* All ranks go through their links by rank, so none waits for another that waits for it. */
static ferry_status share_links(ferry_halo *halo, const char *call) {
    ferry_failure first = {0};
    bool any = false;
    for (ferry_halo_link *link = halo->links; link < halo->links + halo->link_count; link++) {
        if (link->on_node) {
            ferry_mpi_keep_first(&first, ferry_halo_share(link, call, halo));
        }
        any |= link->is_shared;
    }
    if (halo->route == FERRY_HALO_SHARED && !any) {
        halo->route = FERRY_HALO_PINNED;
    }
    return ferry_mpi_raise(&first);
}

static ferry_status allocate_buffers(ferry_halo *halo, const char *call, ferry_queue *queue) {
    size_t bytes = 0;
    for (size_t i = 0; i < halo->link_count; i++) {
        bytes += halo->links[i].is_shared ? 0 : 2 * halo->links[i].bytes;
    }
    halo->buffers = ferry_allocate_array(call, queue, bytes, 1, halo->route != FERRY_HALO_DEVICE);
    if (halo->buffers == NULL) {
        return ferry_failed_status();
    }
    char *next = halo->buffers;
    for (ferry_halo_link *link = halo->links; link < halo->links + halo->link_count; link++) {
        if (!link->is_shared) {
            link->outbox[0] = link->outbox[1] = next;
            link->inbox[0] = link->inbox[1] = next + link->bytes;
            next += 2 * link->bytes;
        }
    }
    return FERRY_OK;
}

/* A kernel can pack straight into pinned memory, but holds the GPU for as long as the bus takes.
 * The copy engine works beside other kernels, which repays a further step for a long message. */
static bool needs_depot(const ferry_halo *halo, const ferry_halo_link *link) {
    enum { long_message = 256 << 10 };
    return halo->route != FERRY_HALO_DEVICE && ferry_has_own_memory(halo->device) &&
           link->bytes >= long_message;
}

static ferry_status allocate_depots(ferry_halo *halo, const char *call, ferry_queue *queue) {
    size_t bytes = 0;
    for (size_t i = 0; i < halo->link_count; i++) {
        bytes += needs_depot(halo, &halo->links[i]) ? halo->links[i].bytes : 0;
    }
    halo->depots = ferry_allocate_array(call, queue, bytes, 1, false);
    if (halo->depots == NULL) {
        return ferry_failed_status();
    }
    char *next = halo->depots;
    for (ferry_halo_link *link = halo->links; link < halo->links + halo->link_count; link++) {
        if (needs_depot(halo, link)) {
            link->depot = next;
            next += link->bytes;
        }
    }
    return FERRY_OK;
}

/* Collective. */
static ferry_status link_up(ferry_halo *halo, const char *call, ferry_queue *queue,
                            const ferry_halo_options *options) {
    ferry_status status = ferry_halo_find_neighbours(halo, call, options);
    if (status != FERRY_OK) {
        return status;
    }
    bool ready = share_links(halo, call) == FERRY_OK &&
                 allocate_buffers(halo, call, queue) == FERRY_OK &&
                 allocate_depots(halo, call, queue) == FERRY_OK &&
                 ferry_halo_mark(halo, call, queue) == FERRY_OK;
    return ferry_mpi_agree(call, halo->comm, ready ? FERRY_OK : ferry_failed_status());
}

static ferry_status release(ferry_halo *halo, ferry_queue *queue, ferry_failure first) {
    for (size_t i = 0; i < halo->link_count; i++) {
        ferry_mpi_keep_first(&first, ferry_halo_unshare(&halo->links[i], queue));
    }
    if (halo->buffers != NULL) {
        ferry_mpi_keep_first(&first, ferry_free(queue, halo->buffers));
        ferry_mpi_keep_first(&first, ferry_free(queue, halo->depots));
    }
    ferry_event_destroy(halo->before_pack);
    ferry_event_destroy(halo->latest);
    (void)MPI_Comm_free(&halo->comm);
    free(halo->copies);
    free(halo->field_boxes);
    free(halo->fields);
    free(halo->elem_sizes);
    free(halo);
    return ferry_mpi_raise(&first);
}

ferry_halo *ferry_halo_make(const char *call, ferry_status status, ferry_queue *queue,
                            MPI_Comm comm, ferry_halo_block block, const size_t *elem_sizes,
                            size_t field_count, ferry_halo_options options) {
    MPI_Comm own = MPI_COMM_NULL;
    if (ferry_mpi_check_comm(call, comm) != FERRY_OK ||
        ferry_mpi_call(call, MPI_Comm_dup, comm, &own) != FERRY_OK) {
        return NULL;
    }
    (void)MPI_Comm_set_errhandler(own, MPI_ERRORS_RETURN);
    ferry_halo *halo = malloc(sizeof *halo);
    if (halo == NULL) {
        (void)ferry_mpi_agree(call, own, ferry_fail_host_memory(call));
        (void)MPI_Comm_free(&own);
        return NULL;
    }
    *halo = (ferry_halo){.comm = own, .block = block, .field_count = field_count};
    (void)MPI_Comm_rank(own, &halo->rank);
    if (status == FERRY_OK) {
        status = take_arguments(halo, call, queue, elem_sizes, options.route);
    }
    if (ferry_mpi_agree(call, own, status) != FERRY_OK ||
        link_up(halo, call, queue, &options) != FERRY_OK) {
        (void)release(halo, queue, *ferry_thread_failure());
        return NULL;
    }
    return halo;
}

ferry_halo *ferry_halo_create(ferry_queue *queue, MPI_Comm comm, ferry_halo_block block,
                              const size_t *elem_sizes, size_t field_count) {
    FERRY_CALL();
    return ferry_halo_make(__func__, FERRY_OK, queue, comm, block, elem_sizes, field_count,
                           (ferry_halo_options){0});
}

ferry_halo *ferry_halo_create_ex(ferry_queue *queue, MPI_Comm comm, ferry_halo_block block,
                                 const size_t *elem_sizes, size_t field_count,
                                 ferry_halo_options options) {
    FERRY_CALL();
    return ferry_halo_make(__func__, FERRY_OK, queue, comm, block, elem_sizes, field_count,
                           options);
}

ferry_halo_route ferry_halo_get_route(const ferry_halo *halo) {
    return halo != NULL ? halo->route : FERRY_HALO_AUTO;
}

ferry_status ferry_halo_destroy(ferry_queue *queue, ferry_halo *halo) {
    FERRY_CALL_ON(queue);
    if (halo == NULL) {
        return FERRY_OK;
    }
    if (ferry_mpi_check_comm(__func__, halo->comm) != FERRY_OK ||
        ferry_halo_check_queue(halo, __func__, queue) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_failure first = {0};
    ferry_mpi_keep_first(&first, ferry_queue_plain_wait(queue, __func__));
    if (halo->begun) {
        ferry_mpi_keep_first(&first, ferry_fail(FERRY_ERR_ARGUMENT, __func__,
                                                "halo had an exchange under way, which is lost; "
                                                "call ferry_halo_end() first"));
    }
    /* One last round, so that a neighbour which goes on exchanging gets an error. */
    ferry_halo_settle(halo, __func__);
    ferry_mpi_keep_first(&first, ferry_halo_post(halo, __func__, ferry_halo_tag_closed));
    ferry_mpi_keep_first(&first, ferry_halo_await(halo, __func__, true));
    return release(halo, queue, first);
}
