#include "copy/host.h"

#include "copy/runs.h"
#include "copy/tuning.h"
#include "device/device.h"
#include "launch/cpu.h"

#include <omp.h>
#include <stdalign.h>

typedef struct host_copy {
    ferry_transfer whole;
    ferry_cut cut;
    bool by_tiles; /* it is a transposition whose destination has no gaps along dimension 0 */
} host_copy;

typedef struct host_command {
    ferry_command base;
    size_t threads, pieces, count;
    bool past_cache;
    host_copy copies[];
} host_command;

/* What the team runs, in the manner of a kernel with one item for each thread. */
typedef struct team_args {
    ferry_detail_grid grid;
    const host_command *command;
} team_args;

enum { tile_bytes = 16 << 10 };

/* Through a packed tile, since the columns of a matrix may all fall in one set of the cache. */
static void transpose_tile(const ferry_transfer *piece) {
    alignas(ferry_cache_line) char room[tile_bytes];
    ferry_transfer gather = {.dst = piece->src, .src = piece->src};
    gather.dst.begin = room;
    gather.dst.pitch[0] = gather.dst.run * gather.dst.count[1];
    const ferry_byte_box tile = gather.dst;
    ferry_swap_dimensions(&gather);
    ferry_merge_dimensions(&gather);
    ferry_copy_on_host(&gather.dst, &gather.src, false);
    ferry_copy_on_host(&piece->dst, &tile, false);
}

/* The pieces are numbered through all the copies. */
static void copy_pieces(const host_command *host, size_t begin, size_t end) {
    size_t first = 0;
    for (const host_copy *copy = host->copies; first < end; copy++) {
        size_t last = first + ferry_piece_count(&copy->cut);
        for (; begin < last && begin < end; begin++) {
            ferry_transfer piece = ferry_piece_of(&copy->whole, &copy->cut, begin - first);
            if (copy->by_tiles) {
                transpose_tile(&piece);
            } else {
                ferry_copy_on_host(&piece.dst, &piece.src,
                                   host->past_cache && piece.dst.run >= ferry_uncached_from_run);
            }
        }
        first = last;
    }
}

static void copy_shares(const void *args, ferry_detail_cpu_work *work) {
    const host_command *host = ((const team_args *)args)->command;
    copy_pieces(host, host->pieces * work->begin / host->threads,
                host->pieces * work->end / host->threads);
}

static ferry_status run_on_host(ferry_command *command, ferry_queue *queue) {
    static const ferry_detail_kernel kernel = {.host_body = copy_shares};
    (void)queue;
    const host_command *host = (const host_command *)command;
    if (host->threads == 1) {
        copy_pieces(host, 0, host->pieces);
        return FERRY_OK;
    }
    const team_args args = {{.x.extent = (uint32_t)host->threads, .y.extent = 1, .z.extent = 1},
                            host};
    return ferry_run_on_cpu(command->call, ferry_host_device(), &kernel, &args, 0,
                            &(ferry_cpu_options){.threads = host->threads});
}

static void each_pointer(const ferry_command *command, ferry_pointer_visitor *visit,
                         void *context) {
    const host_command *host = (const host_command *)command;
    for (size_t i = 0; i < host->count; i++) {
        visit(context, host->copies[i].whole.dst.begin);
        visit(context, host->copies[i].whole.src.begin);
    }
}

static host_copy cut_up(ferry_transfer whole) {
    size_t side = 64;
    while (side > 1 && whole.dst.run > tile_bytes / (side * side)) {
        side /= 2;
    }
    if (side == 1 || !ferry_boxes_cross(&whole.src, &whole.dst)) {
        return (host_copy){whole, ferry_cut_in_order(&whole, ferry_piece_bytes, ferry_piece_runs),
                           false};
    }
    ferry_swap_dimensions(&whole);
    return (host_copy){whole, ferry_cut_into_tiles(&whole, whole.dst.run, side, side), true};
}

static size_t bytes_touched(const ferry_transfer *transfer) {
    return ferry_box_runs(&transfer->dst) * (transfer->dst.run + ferry_cache_line);
}

static size_t threads_for(size_t touched) {
    return touched < ferry_team_from_bytes ? 1 : (size_t)omp_get_max_threads();
}

bool ferry_suits_plain_copy(const ferry_transfer *transfer) {
    size_t touched = bytes_touched(transfer);
    return threads_for(touched) == 1 && touched < ferry_uncached_from_bytes;
}

ferry_command *ferry_host_command(const char *call, const ferry_transfer *transfers, size_t count) {
    static const ferry_command_type type = {
        .run = run_on_host, .each_pointer = each_pointer, .recordable = true};
    size_t touched = 0;
    for (size_t i = 0; i < count; i++) {
        touched += bytes_touched(&transfers[i]);
    }
    size_t threads = threads_for(touched);
    host_command *host =
        ferry_command_create(call, &type, threads > 1 ? ferry_worker_team : ferry_worker_device,
                             sizeof *host + (count * sizeof *host->copies));
    if (host == NULL) {
        return NULL;
    }
    host->threads = threads;
    host->past_cache = touched >= ferry_uncached_from_bytes;
    host->count = count;
    host->pieces = 0;
    for (size_t i = 0; i < count; i++) {
        host->copies[i] = cut_up(transfers[i]);
        host->pieces += ferry_piece_count(&host->copies[i].cut);
    }
    return &host->base;
}
