/* A plan's state, and the parts that make and use it.
 *
 * An exchange is a round in which each link carries one message each way, whose tag says whether
 * the sender packed. A rank that fails still takes its turn, so no neighbour waits for ever. */
#ifndef FERRY_MPI_HALO_PLAN_H
#define FERRY_MPI_HALO_PLAN_H

#include "base/box.h"
#include "comm.h"

#include <ferry/event.h>

/* The directions number the 3 x 3 x 3 blocks around a rank's own, with dimension 0 fastest. */
enum { ferry_halo_directions = 27, ferry_halo_faces = 6 };

/* -1, 0 or 1. */
static inline int ferry_halo_step(int direction, int dim) {
    static const int strides[] = {1, 3, 9};
    return (direction / strides[dim] % 3) - 1;
}

static inline int ferry_halo_opposite(int direction) {
    return ferry_halo_directions - 1 - direction;
}

/* All that passes between this rank and one other, in whichever directions that lies. */
typedef struct ferry_halo_link {
    int rank;
    bool on_node, is_shared;
    bool closed;  /* nothing more will be sent or received */
    size_t bytes; /* each way */
    /* By the parity of the round. The two differ only in shared memory, where the neighbour may
     * still be unpacking one while this rank packs the next. */
    char *outbox[2], *inbox[2];
    char *mapping; /* if the link is shared, it holds all four */
    char *depot;   /* if not NULL, the boxes lie here on the device, and are copied to and fro */
    MPI_Request receive, send;
} ferry_halo_link;

struct ferry_halo {
    MPI_Comm comm;
    int rank;
    ferry_device *device;
    ferry_halo_route route;
    ferry_halo_block block;
    size_t field_count;
    size_t *elem_sizes;
    int neighbours[ferry_halo_directions];           /* MPI_PROC_NULL where nothing is exchanged */
    ferry_halo_link *towards[ferry_halo_directions]; /* NULL also for this rank itself */
    ferry_halo_link links[ferry_halo_directions];    /* by rank */
    size_t link_count;
    void *buffers; /* of the links that share no memory */
    void *depots;

    size_t round;
    bool begun;
    bool in_flight; /* the links' requests are */
    ferry_pitched *fields;
    ferry_byte_box *field_boxes;
    ferry_box_transfer *copies;
    ferry_event *before_pack;
    ferry_event *latest; /* comes after all of the plan's work; NULL if that is done */
    uint64_t latest_queue;
};

/* ---- The public calls, in the name of `call`. If `status` is the thread's last failure, the rank
 * takes part only to tell the others. ---- */

ferry_halo *ferry_halo_make(const char *call, ferry_status status, ferry_queue *queue,
                            MPI_Comm comm, ferry_halo_block block, const size_t *elem_sizes,
                            size_t field_count, ferry_halo_options options);
ferry_status ferry_halo_start(const char *call, ferry_status status, ferry_queue *queue,
                              ferry_halo *halo, const ferry_pitched *fields, size_t field_count);
ferry_status ferry_halo_finish(const char *call, ferry_queue *queue, ferry_halo *halo);

/* ---- neighbours.c ---- */

/* Collective. Fills in the neighbours and the links, but for their memory. */
ferry_status ferry_halo_find_neighbours(ferry_halo *halo, const char *call,
                                        const ferry_halo_options *options);

/* ---- route.c ---- */

/* Never FERRY_HALO_AUTO. */
ferry_status ferry_halo_choose_route(ferry_halo_route *route, const char *call,
                                     const ferry_device *device, ferry_halo_route asked);

/* ---- shared.c ---- */

/* Both ends of a link on one node call this. The link becomes shared if both are willing and able.
 * It fails only if MPI does. */
ferry_status ferry_halo_share(ferry_halo_link *link, const char *call, const ferry_halo *halo);
/* Returns what ferry_unpin() does. */
ferry_status ferry_halo_unshare(ferry_halo_link *link, ferry_queue *queue);

/* ---- boxes.c ---- */

ferry_status ferry_halo_measure_links(ferry_halo *halo, const char *call);
ferry_status ferry_halo_check_fields(const ferry_halo *halo, const char *call,
                                     const ferry_pitched *fields, size_t count);
/* Packing also fills the halos for which the rank is its own neighbour. */
ferry_status ferry_halo_pack(ferry_halo *halo, ferry_queue *queue);
ferry_status ferry_halo_unpack(ferry_halo *halo, ferry_queue *queue);

/* ---- messages.c ---- */

/* A round's tag is the sender's status, or this. */
enum { ferry_halo_tag_closed = 1000, ferry_halo_tag_sharing };

/* Starts the round's messages. None of the plan's work may be unfinished. */
ferry_status ferry_halo_post(ferry_halo *halo, const char *call, int tag);
/* Waits for them. Unless the round was given up, it fails if a neighbour sent no data. */
ferry_status ferry_halo_await(ferry_halo *halo, const char *call, bool given_up);

/* ---- exchange.c ---- */

/* Notes that the queue's work so far is the plan's latest. */
ferry_status ferry_halo_mark(ferry_halo *halo, const char *call, ferry_queue *queue);
/* Waits for the plan's work, and for a round that was given up. Their failures are not its own. */
void ferry_halo_settle(ferry_halo *halo, const char *call);
ferry_status ferry_halo_check_queue(const ferry_halo *halo, const char *call,
                                    const ferry_queue *queue);

#endif
