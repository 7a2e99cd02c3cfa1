/** @file
 * Ferry on many ranks: the choice of a device, halo exchange, reductions, and migration of rows.
 *
 * ferry.h does not include this header. Link `ferry::mpi`.
 *
 * Ferry has threads, but makes its MPI calls on the caller's. So start MPI with MPI_Init_thread()
 * and at least MPI_THREAD_FUNNELED. A *collective* call must be made by every rank of its
 * communicator, in the same order. If it fails on one rank it fails on all, with that rank's status
 * and message, so no rank is left waiting.
 *
 * A call cannot tell the others, and fails alone with FERRY_ERR_ARGUMENT, outside MPI_Init() and
 * MPI_Finalize(), in a host function, and for MPI_COMM_NULL or an intercommunicator. An error that
 * MPI returns is FERRY_ERR_MPI. After either, call MPI_Abort(). No call here can be recorded in
 * a graph.
 */
#ifndef FERRY_MPI_H
#define FERRY_MPI_H

#include <ferry/box.h>
#include <ferry/columns.h>
#include <ferry/exact.h>
#include <ferry/scalar.h>

#include <mpi.h>

/** Like ferry_device_find(), but the ranks of a node take its devices of that kind in turn.
 *
 * The ranks of @p comm on a node with two GPUs get gpu:0, gpu:1, gpu:0 and so on. A name with a
 * number, here or in $FERRY_DEVICE, is taken as it is, and so is $OMP_DEFAULT_DEVICE; of a
 * ferry_device_make_default() only the kind counts. Collective, and blocks. Returns NULL if
 * ferry_device_find() fails on any rank.
 */
FERRY_DETAIL_API ferry_device *ferry_mpi_device_find(MPI_Comm comm, const char *name);

/* ---- Halo exchange ---- */

/** A plan for exchanging the halos of some fields. One thread at a time may use it. */
typedef struct ferry_halo ferry_halo;

/** A rank's part of a grid. */
typedef struct ferry_halo_block {
    ferry_extent interior; /**< the elements that the rank owns */
    size_t depth[3];       /**< of the halo on both sides; 0 exchanges nothing in that dimension */
} ferry_halo_block;

/** How halos get from one rank to another. Later versions may add values. */
typedef enum ferry_halo_route {
    /** $FERRY_HALO_ROUTE; else the device route if MPI says that it knows the GPU; else shared */
    FERRY_HALO_AUTO,
    FERRY_HALO_PINNED, /**< MPI is given pinned memory */
    FERRY_HALO_SHARED, /**< the same, but neighbours on a node share it, and MPI only signals */
    FERRY_HALO_DEVICE  /**< MPI is given device memory, so for a GPU it must be GPU-aware */
} ferry_halo_route;

/** Options of ferry_halo_create_ex(). All zeros means the defaults. Later versions may add members.
 */
typedef struct ferry_halo_options {
    /** If not NULL, six ranks that replace the communicator's topology: those below and above in
     * dimension 0, then in 1, then in 2. MPI_PROC_NULL means none. */
    const int *neighbours;
    bool corners;           /**< exchange edges and corners too, and not only faces */
    ferry_halo_route route; /**< it may differ between ranks */
} ferry_halo_options;

/** Plans the exchange of @p field_count fields, whose elements have the sizes @p elem_sizes.
 *
 * @p comm is Cartesian, with 1 to 3 dimensions. Its dimension 0 is that of the arrays, which varies
 * fastest. The plan works on a duplicate of it, and on any queue of the device of @p queue.
 *
 * Collective, and blocks. Returns NULL with FERRY_ERR_ARGUMENT for a NULL, a depth beyond the
 * interior, ranks that differ in depth or fields, or neighbours that disagree on the size of their
 * face; with FERRY_ERR_LIMIT for 2 GiB or more to one neighbour; or with FERRY_ERR_NO_MEMORY.
 */
FERRY_DETAIL_API ferry_halo *ferry_halo_create(ferry_queue *queue, MPI_Comm comm,
                                               ferry_halo_block block, const size_t *elem_sizes,
                                               size_t field_count);

/** ferry_halo_create() with options. It also refuses neighbours that do not name each other. */
FERRY_DETAIL_API ferry_halo *ferry_halo_create_ex(ferry_queue *queue, MPI_Comm comm,
                                                  ferry_halo_block block, const size_t *elem_sizes,
                                                  size_t field_count, ferry_halo_options options);

/** Starts an exchange: enqueues the packing of what the neighbours need.
 *
 * The origin of each of @p fields is the first element of its interior, and the halo lies around
 * that. They are memory of the queue's device, or pinned, and may be other arrays each time. Later
 * work may write their interiors, but must keep off their halos until ferry_halo_end().
 *
 * Blocks only when it fails, and in the call after that. Fails with FERRY_ERR_ARGUMENT for a NULL,
 * another device's queue, another number of fields than the plan's, or an array with no room for
 * its halo; with FERRY_ERR_BOUNDS for one that leaves its allocation; and with FERRY_ERR_OVERLAP if
 * two overlap. That ends the exchange, and the neighbours' ferry_halo_end() fails too. A second
 * begin is FERRY_ERR_ARGUMENT, and leaves the first under way.
 */
FERRY_DETAIL_API ferry_status ferry_halo_begin(ferry_queue *queue, ferry_halo *halo,
                                               const ferry_pitched *fields, size_t field_count);

/** Transfers the halos, and enqueues their unpacking, so that later work on @p queue sees them.
 *
 * Blocks until this rank has packed and its neighbours have sent, so all must end their exchanges
 * in the same order. A rank with no neighbour but itself does not block.
 *
 * Fails with FERRY_ERR_ARGUMENT without a begin, for a NULL or another device's queue, or if a
 * neighbour has destroyed its plan. It also returns any failure of the work before the begin, here
 * or on a neighbour; a rank that does not block leaves that to its next wait. Then it unpacks
 * nothing, and the exchange is over.
 */
FERRY_DETAIL_API ferry_status ferry_halo_end(ferry_queue *queue, ferry_halo *halo);

/** ferry_halo_begin(), then ferry_halo_end(). */
FERRY_DETAIL_API ferry_status ferry_halo_exchange(ferry_queue *queue, ferry_halo *halo,
                                                  const ferry_pitched *fields, size_t field_count);

/** The route that @p halo takes on this rank, or FERRY_HALO_AUTO for NULL. Does not block.
 *
 * It is the shared route only if memory is shared with at least one neighbour.
 */
FERRY_DETAIL_API ferry_halo_route ferry_halo_get_route(const ferry_halo *halo);

/** Waits like ferry_queue_wait(), then destroys @p halo even if the queue's work failed.
 *
 * Every rank must call it, before MPI_Finalize(), and it blocks until the neighbours do. NULL
 * succeeds. An exchange that is under way is given up, with FERRY_ERR_ARGUMENT. A NULL queue or
 * another device's is refused likewise, and then the plan lives on.
 */
FERRY_DETAIL_API ferry_status ferry_halo_destroy(ferry_queue *queue, ferry_halo *halo);

/* ---- Reductions ----
 *
 * These are collective. They wait like ferry_queue_wait(), and return its failure on all ranks.
 * A result is written at once in host memory, and in queue order in device memory. Except in a
 * scan, every rank gets the same bits. They fail with FERRY_ERR_ARGUMENT for a NULL or for ranks of
 * an all-reduce or a scan that differ in n, op or type, and with FERRY_ERR_BOUNDS for a range that
 * leaves its allocation. Then they write nothing.
 */

/** Combines the @p n elements of @p in with those of the other ranks, each by itself, into @p out.
 *
 * Both are of one built-in type, in any memory, and may overlap. The functions have the suffixes
 * of ferry_reduce(), as in ferry_mpi_allreduce_f64(). Fails with FERRY_ERR_LIMIT from 2 GiB on.
 */
#define ferry_mpi_allreduce(queue, comm, out, in, n, op)                                           \
    ferry_detail_mpi_allreduce(queue, comm, FERRY_DETAIL_SAME_ELEMENTS(out, in),                   \
                               FERRY_DETAIL_OUTPUT_TYPE(out), in, n, op)

/** Like ferry_mpi_allreduce(), but over the lower ranks only. Rank 0 gets the identity of @p op.
 *
 * The same input on the same ranks gives the same bits on every run.
 */
#define ferry_mpi_scan_exclusive(queue, comm, out, in, n, op)                                      \
    ferry_detail_mpi_scan_exclusive(queue, comm, FERRY_DETAIL_SAME_ELEMENTS(out, in),              \
                                    FERRY_DETAIL_OUTPUT_TYPE(out), in, n, op)

/** ferry_sum_exact() of the arrays of all ranks, whose lengths @p n may differ.
 *
 * The bits do not depend on the number of ranks, or on their devices. It also fails like
 * ferry_sum_exact(), and has the same suffixes.
 */
#define ferry_mpi_sum_exact(queue, comm, out, in, n)                                               \
    FERRY_DETAIL_BY_REAL(ferry_detail_mpi_sum_exact_, *(in), )                                     \
    (queue, comm, out, FERRY_DETAIL_OUTPUT_TYPE(out), in, n)

/** Like ferry_mpi_sum_exact(), for ferry_dot_exact(). */
#define ferry_mpi_dot_exact(queue, comm, out, x, y, n)                                             \
    FERRY_DETAIL_BY_REAL(ferry_detail_mpi_dot_exact_, *(x), )                                      \
    (queue, comm, out, FERRY_DETAIL_OUTPUT_TYPE(out), x, FERRY_DETAIL_SAME_ELEMENTS(y, x), n)

/** Like ferry_mpi_allreduce(), for the sums of @p n accumulators. They come in normal form. */
FERRY_DETAIL_API ferry_status ferry_mpi_allreduce_exact(ferry_queue *queue, MPI_Comm comm,
                                                        ferry_exact *out, const ferry_exact *in,
                                                        size_t n);

/* ---- Migration ---- */

/** Sends row `i` of the columns to rank `ranks[i]`, for each `i` below @p n. -1 drops the row.
 *
 * Each column's output has room for @p capacity rows, and may be its own input. It gets the rows
 * that are sent to this rank, ordered by the rank that they come from and then by their position
 * there. Those that stay on this rank do not leave the device. The columns and @p ranks are memory
 * of the queue's device, or pinned, and @p ranks may be a column too.
 *
 * Collective, and waits like ferry_queue_wait(). The outputs are written in queue order. The number
 * of rows goes to `*count`: at once in host memory, and in queue order in device memory.
 *
 * Fails like ferry_gather_columns(); with FERRY_ERR_ARGUMENT for a rank that @p comm does not have,
 * or ranks whose columns differ in number or element sizes; with FERRY_ERR_BOUNDS if a rank would
 * get more than its @p capacity; and with FERRY_ERR_LIMIT if 2^31 rows or more would leave or reach
 * one rank, or a row has 2 GiB. Then no rank writes anything, so the call can be made again.
 */
FERRY_DETAIL_API ferry_status ferry_mpi_migrate(ferry_queue *queue, MPI_Comm comm, size_t *count,
                                                const ferry_column *columns, size_t column_count,
                                                const int *ranks, size_t n, size_t capacity);

#define FERRY_DETAIL_DECLARE_MPI_ALLREDUCE(suffix, type)                                           \
    FERRY_DETAIL_API ferry_status ferry_mpi_allreduce_##suffix(                                    \
        ferry_queue *queue, MPI_Comm comm, type *out, const type *in, size_t n, ferry_op op);      \
    FERRY_DETAIL_API ferry_status ferry_mpi_scan_exclusive_##suffix(                               \
        ferry_queue *queue, MPI_Comm comm, type *out, const type *in, size_t n, ferry_op op);

#define FERRY_DETAIL_DECLARE_MPI_EXACT(suffix, type)                                               \
    FERRY_DETAIL_API ferry_status ferry_mpi_sum_exact_##suffix(                                    \
        ferry_queue *queue, MPI_Comm comm, type *out, const type *in, size_t n);                   \
    FERRY_DETAIL_API ferry_status ferry_mpi_dot_exact_##suffix(                                    \
        ferry_queue *queue, MPI_Comm comm, type *out, const type *x, const type *y, size_t n);     \
    FERRY_DETAIL_API ferry_status ferry_detail_mpi_sum_exact_##suffix(                             \
        ferry_queue *queue, MPI_Comm comm, void *out, ferry_detail_type out_type, const type *in,  \
        size_t n);                                                                                 \
    FERRY_DETAIL_API ferry_status ferry_detail_mpi_dot_exact_##suffix(                             \
        ferry_queue *queue, MPI_Comm comm, void *out, ferry_detail_type out_type, const type *x,   \
        const type *y, size_t n);

FERRY_DETAIL_EACH_TYPE(FERRY_DETAIL_DECLARE_MPI_ALLREDUCE)
FERRY_DETAIL_DECLARE_MPI_EXACT(f32, float)
FERRY_DETAIL_DECLARE_MPI_EXACT(f64, double)

FERRY_DETAIL_API ferry_status ferry_detail_mpi_allreduce(ferry_queue *queue, MPI_Comm comm,
                                                         void *out, ferry_detail_type type,
                                                         const void *in, size_t n, ferry_op op);
FERRY_DETAIL_API ferry_status ferry_detail_mpi_scan_exclusive(ferry_queue *queue, MPI_Comm comm,
                                                              void *out, ferry_detail_type type,
                                                              const void *in, size_t n,
                                                              ferry_op op);

#endif
