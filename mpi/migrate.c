/* Moves rows of columns among ranks.
 *
 * The rows are sorted by destination into scratch on the device. Those that leave go through pinned
 * memory, in one message for each rank that holds its part of each column in turn. The outputs are
 * written last, by one batch of copies, when all ranks have passed their checks and have their
 * memory. */
#include "columns/host.h"
#include "combine.h"
#include "memory/alloc.h"
#include "queue/queue.h"
#include "staging.h"

#include <ferry/bin.h>
#include <ferry/reduce.h>
#include <stdlib.h>

/* What each rank tells each other one. */
typedef struct notice {
    uint64_t rows, row_bytes;
    uint64_t layout; /* a hash of the columns' element sizes */
} notice;

/* The stage's values. */
typedef struct results {
    size_t count;
    size_t extreme_at[2];
    int extremes[2];  /* of `ranks` */
    size_t offsets[]; /* where each rank's rows start, once they are sorted */
} results;

/* The messages of one direction. Counts and starts are in rows, and none is for this rank. */
typedef struct messages {
    notice *notices;
    int *counts, *starts;
    char *rows; /* pinned */
} messages;

typedef struct migration {
    ferry_mpi_stage stage; /* its first failure sticks */
    MPI_Comm comm;
    size_t rank, size;
    const ferry_column *columns;
    size_t column_count, row_bytes, n, capacity;
    size_t *order;        /* device memory: the rows' indices, by destination */
    ferry_column *sorted; /* their outputs are scratch */
    messages sent, received;
    ferry_box_transfer *copies;
} migration;

static bool is_ok(const migration *m) {
    return m->stage.status == FERRY_OK;
}

/* Makes a call, unless something has failed. */
#define STEP(m, call) ((m)->stage.status = is_ok(m) ? (call) : (m)->stage.status)
#define INNER_STEP(m, inner) STEP(m, ferry_mpi_adopt((m)->stage.call, inner))
#define REFUSE(m, status, ...) STEP(m, ferry_fail(status, (m)->stage.call, __VA_ARGS__))

static void agree(migration *m) {
    m->stage.status = ferry_mpi_agree(m->stage.call, m->comm, m->stage.status);
}

static void *host_array(migration *m, size_t count, size_t elem_size) {
    void *array = is_ok(m) ? calloc(count + 1, elem_size) : NULL;
    STEP(m, array != NULL ? FERRY_OK : ferry_fail_host_memory(m->stage.call));
    return array;
}

static void *pool_array(migration *m, size_t count, size_t elem_size, bool pinned) {
    void *array =
        is_ok(m) ? ferry_allocate_array(m->stage.call, m->stage.queue, count, elem_size, pinned)
                 : NULL;
    STEP(m, array != NULL ? FERRY_OK : ferry_failed_status());
    return array;
}

/* `ranks` may overlap anything, since it has been read before anything is written. */
static ferry_status check_arrays(const migration *m, const size_t *count, const int *ranks) {
    ferry_detail_builder builder;
    ferry_detail_builder_begin(&builder, m->stage.call, m->stage.queue);
    const ferry_column_move move = {m->columns, m->column_count, .in_count = m->n,
                                    .n = m->capacity};
    if (count == NULL) {
        ferry_detail_builder_fail(&builder, FERRY_ERR_ARGUMENT,
                                  "count is NULL; give a place for the new number of rows");
    }
    ferry_detail_builder_check(&builder, (ferry_detail_array)FERRY_DETAIL_ARRAY(ranks), m->n);
    (void)ferry_check_columns(&builder, &move, (ferry_detail_array){0},
                              (ferry_detail_array)FERRY_DETAIL_ARRAY(count));
    return ferry_detail_builder_submit(&builder);
}

static void check_ranks(migration *m, const int *ranks) {
    results *found = m->stage.values;
    ferry_queue *queue = m->stage.queue;
    INNER_STEP(m, ferry_argmin(queue, &found->extreme_at[0], &found->extremes[0], ranks, m->n));
    INNER_STEP(m, ferry_argmax(queue, &found->extreme_at[1], &found->extremes[1], ranks, m->n));
    STEP(m, ferry_queue_finish(queue, m->stage.call));
    for (size_t i = 0; is_ok(m) && i < 2; i++) {
        if (found->extremes[i] < -1 || found->extremes[i] >= (int)m->size) {
            REFUSE(m, FERRY_ERR_ARGUMENT,
                   "ranks[%zu] is %d; use a rank from 0 to %zu, or -1 to drop the row",
                   found->extreme_at[i], found->extremes[i], m->size - 1);
        }
    }
}

static void find_order(migration *m, const int *ranks) {
    results *found = m->stage.values;
    m->order = pool_array(m, m->n, sizeof *m->order, false);
    INNER_STEP(m, ferry_bin(m->stage.queue, found->offsets, m->order, ranks, m->n, m->size));
    STEP(m, ferry_queue_finish(m->stage.queue, m->stage.call));
    /* A bad rank is in no bin, like -1. */
    if (is_ok(m) && found->offsets[m->size] < m->n) {
        check_ranks(m, ranks);
    }
}

static void write_notices(migration *m) {
    const results *found = m->stage.values;
    uint64_t layout = 0;
    for (size_t i = 0; is_ok(m) && i < m->column_count; i++) {
        size_t elem_size = m->columns[i].elem_size;
        if (elem_size > INT_MAX - m->row_bytes) {
            REFUSE(m, FERRY_ERR_LIMIT, "a row has 2 GiB or more; check columns[%zu].elem_size", i);
        }
        m->row_bytes += elem_size;
        layout = (layout + elem_size) * 0x9E3779B97F4A7C15U;
    }
    m->sent.notices = host_array(m, m->size, sizeof(notice));
    m->received.notices = host_array(m, m->size, sizeof(notice));
    for (size_t peer = 0; is_ok(m) && peer < m->size; peer++) {
        m->sent.notices[peer] =
            (notice){found->offsets[peer + 1] - found->offsets[peer], m->row_bytes, layout};
    }
}

static void read_notices(migration *m) {
    const notice *all = m->received.notices;
    results *found = m->stage.values;
    found->count = 0;
    for (size_t peer = 0; peer < m->size; peer++) {
        if (all[peer].row_bytes != all[0].row_bytes || all[peer].layout != all[0].layout) {
            REFUSE(m, FERRY_ERR_ARGUMENT,
                   "the columns on rank %zu differ from those on rank 0; list the same element "
                   "sizes in the same order on all ranks",
                   peer);
        }
        found->count += all[peer].rows;
    }
    if (found->count > m->capacity) {
        REFUSE(m, FERRY_ERR_BOUNDS,
               "%zu rows would be on rank %zu, but its capacity is %zu; use larger outputs",
               found->count, m->rank, m->capacity);
    }
}

/* Returns the number of messages that are not empty. */
static size_t lay_out(migration *m, messages *own, const char *verb) {
    own->counts = host_array(m, m->size, sizeof(int));
    own->starts = host_array(m, m->size, sizeof(int));
    size_t total = 0;
    size_t peers = 0;
    for (size_t peer = 0; is_ok(m) && peer < m->size; peer++) {
        size_t rows = peer != m->rank ? own->notices[peer].rows : 0;
        own->counts[peer] = (int)rows;
        own->starts[peer] = (int)total;
        total += rows;
        peers += rows > 0;
    }
    if (total > INT_MAX) {
        REFUSE(m, FERRY_ERR_LIMIT, "%zu rows would %s rank %zu; move at most %d in one call", total,
               verb, m->rank, INT_MAX);
    }
    own->rows = pool_array(m, total * m->row_bytes, 1, true);
    return peers;
}

/* Copies every column between its scratch or its output and the messages, as one batch. */
static ferry_status copy_rows(const migration *m, bool to_outputs) {
    const results *found = m->stage.values;
    const messages *own = to_outputs ? &m->received : &m->sent;
    size_t count = 0;
    size_t first = 0;
    for (size_t peer = 0; peer < m->size; peer++) {
        size_t rows = to_outputs || peer != m->rank ? own->notices[peer].rows : 0;
        char *message = own->rows + ((size_t)own->starts[peer] * m->row_bytes);
        for (size_t i = 0; rows > 0 && i < m->column_count; i++) {
            size_t size = m->columns[i].elem_size;
            char *dst = to_outputs ? (char *)m->columns[i].out + (first * size) : message;
            char *src = to_outputs && peer != m->rank
                            ? message
                            : (char *)m->sorted[i].out + (found->offsets[peer] * size);
            m->copies[count++] =
                (ferry_box_transfer){{.data = dst}, {.data = src}, ferry_extent_1d(rows * size), 1};
            message += peer != m->rank ? rows * size : 0;
        }
        first += rows;
    }
    return ferry_copy_boxes(m->stage.queue, m->copies, count);
}

static void pack(migration *m) {
    size_t kept = ((const results *)m->stage.values)->offsets[m->size];
    size_t peers = lay_out(m, &m->sent, "leave");
    peers += lay_out(m, &m->received, "reach");
    m->copies = host_array(m, (peers + 1) * m->column_count, sizeof *m->copies);
    m->sorted = host_array(m, m->column_count, sizeof *m->sorted);
    for (size_t i = 0; is_ok(m) && i < m->column_count; i++) {
        size_t size = m->columns[i].elem_size;
        m->sorted[i] = ferry_column_of(pool_array(m, kept, size, false), m->columns[i].in, size);
    }
    INNER_STEP(
        m, ferry_gather_columns(m->stage.queue, m->sorted, m->column_count, m->order, m->n, kept));
    INNER_STEP(m, copy_rows(m, false));
    STEP(m, ferry_queue_finish(m->stage.queue, m->stage.call));
}

/* MPI counts whole rows, so a message may have more bytes than an int can count. */
static ferry_status transfer(const migration *m) {
    const char *call = m->stage.call;
    MPI_Datatype row = MPI_DATATYPE_NULL;
    ferry_status status =
        ferry_mpi_call(call, MPI_Type_contiguous, (int)m->row_bytes, MPI_BYTE, &row);
    if (status != FERRY_OK) {
        return status;
    }
    status = ferry_mpi_call(call, MPI_Type_commit, &row);
    if (status == FERRY_OK) {
        status =
            ferry_mpi_call(call, MPI_Alltoallv, m->sent.rows, m->sent.counts, m->sent.starts, row,
                           m->received.rows, m->received.counts, m->received.starts, row, m->comm);
    }
    (void)MPI_Type_free(&row);
    return status;
}

static void migrate(migration *m, const int *ranks) {
    find_order(m, ranks);
    write_notices(m);
    agree(m);
    STEP(m, ferry_mpi_call(m->stage.call, MPI_Alltoall, m->sent.notices, sizeof(notice), MPI_BYTE,
                           m->received.notices, sizeof(notice), MPI_BYTE, m->comm));
    if (!is_ok(m)) {
        return;
    }
    read_notices(m);
    pack(m);
    agree(m);
    STEP(m, transfer(m));
    if (is_ok(m)) {
        INNER_STEP(m, copy_rows(m, true));
        agree(m);
    }
}

static void free_pool_array(const migration *m, ferry_failure *first, void *array) {
    if (array != NULL) {
        ferry_mpi_keep_first(first, ferry_free(m->stage.queue, array));
    }
}

static void free_messages(const migration *m, ferry_failure *first, const messages *own) {
    free_pool_array(m, first, own->rows);
    free(own->notices);
    free(own->counts);
    free(own->starts);
}

static ferry_status end(migration *m) {
    ferry_failure first = {0};
    ferry_mpi_keep_first(&first, ferry_mpi_stage_end(&m->stage));
    for (size_t i = 0; m->sorted != NULL && i < m->column_count; i++) {
        free_pool_array(m, &first, m->sorted[i].out);
    }
    free_pool_array(m, &first, m->order);
    free_messages(m, &first, &m->sent);
    free_messages(m, &first, &m->received);
    free(m->sorted);
    free(m->copies);
    return ferry_mpi_raise(&first);
}

ferry_status ferry_mpi_migrate(ferry_queue *queue, MPI_Comm comm, size_t *count,
                               const ferry_column *columns, size_t column_count, const int *ranks,
                               size_t n, size_t capacity) {
    FERRY_CALL_ON(queue);
    if (ferry_mpi_check_comm(__func__, comm) != FERRY_OK) {
        return ferry_failed_status();
    }
    int rank = 0;
    int size = 0;
    (void)MPI_Comm_rank(comm, &rank);
    (void)MPI_Comm_size(comm, &size);
    migration m = {.stage = {.call = __func__, .queue = queue},
                   .comm = comm,
                   .rank = (size_t)rank,
                   .size = (size_t)size,
                   .columns = columns,
                   .column_count = column_count,
                   .n = n,
                   .capacity = capacity};
    STEP(&m, ferry_queue_check_live(queue, __func__));
    STEP(&m, check_arrays(&m, count, ranks));
    ferry_mpi_stage_begin(&m.stage, count, sizeof *count,
                          sizeof(results) + ((m.size + 1) * sizeof(size_t)));
    migrate(&m, ranks);
    return end(&m);
}
