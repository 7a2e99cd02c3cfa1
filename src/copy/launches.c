#include "copy/launches.h"

#include "device/device.h"
#include "queue/queue.h"
#include "queue/uses.h"

#include <ferry/detail/item.h>
#include <string.h>

enum { widest_word = 16 };

static size_t word_that_divides(size_t bits) {
    return (size_t)1 << __builtin_ctzl(bits | widest_word);
}

static size_t pitch_bits(const ferry_byte_box *box) {
    return (box->count[0] > 1 ? box->pitch[0] : 0) | (box->count[1] > 1 ? box->pitch[1] : 0);
}

/* The widest access that suits the middle of each run. */
static size_t inner_word_bytes(const ferry_transfer *transfer) {
    size_t skew = (uintptr_t)transfer->dst.begin - (uintptr_t)transfer->src.begin;
    return word_that_divides(pitch_bits(&transfer->dst) |
                             (transfer->fills ? 0 : pitch_bits(&transfer->src) | skew));
}

size_t ferry_word_bytes(const ferry_transfer *transfer) {
    return word_that_divides(inner_word_bytes(transfer) | (uintptr_t)transfer->dst.begin |
                             transfer->dst.run);
}

static ferry_launch_request request_for(const ferry_steps *steps, ferry_device *device,
                                        const ferry_transfer *transfer, size_t tiles) {
    ferry_launch_request request = ferry_request_on(steps, device);
    request.range = ferry_range_1d(tiles * ferry_tile_items);
    if (transfer != NULL) {
        request.addresses[0] = transfer->dst.begin;
        request.addresses[1] = transfer->fills ? NULL : transfer->src.begin;
    }
    return request;
}

static void add_job(ferry_steps *steps, ferry_launch_request request, ferry_detail_kernel *kernel,
                    const void *job, size_t bytes) {
    request.kernel = kernel;
    request.arguments = job;
    ferry_command *launch = NULL;
    ferry_add_launch(steps, ferry_launch_prepare(&launch, &request), &launch, bytes);
}

static ferry_job_side job_side(const ferry_byte_box *box) {
    return (ferry_job_side){(uintptr_t)box->begin, box->pitch[0], box->pitch[1]};
}

static ferry_job_side repeated_value(const ferry_byte_box *value) {
    uint64_t halves[2];
    for (size_t at = 0; at < sizeof halves; at += value->run) {
        memcpy((char *)halves + at, value->begin, value->run);
    }
    return (ferry_job_side){0, halves[0], halves[1]};
}

static void add_boxes(ferry_steps *steps, ferry_device *device, const ferry_transfer *whole) {
    size_t word = ferry_word_bytes(whole);
    ferry_cut cut = ferry_cut_in_order(whole, ferry_most_words * word, SIZE_MAX);
    for (size_t index = 0; index < ferry_piece_count(&cut); index++) {
        ferry_transfer piece = ferry_piece_of(whole, &cut, index);
        size_t words = ferry_box_bytes(&piece.dst) / word;
        const ferry_box_job job = {(uint32_t)(piece.dst.run / word),
                                   (uint32_t)piece.dst.count[0],
                                   (uint32_t)words,
                                   (uint32_t)word,
                                   job_side(&piece.dst),
                                   piece.fills ? repeated_value(&piece.src) : job_side(&piece.src)};
        add_job(steps, request_for(steps, device, &piece, ferry_tiles_of(job)), ferry_box_kernel(),
                &job, ferry_box_bytes(&piece.dst));
    }
}

/* Bytes `begin` to `end` of each run. */
static void add_strip(ferry_steps *steps, ferry_device *device, ferry_transfer strip, size_t begin,
                      size_t end) {
    strip.dst.begin += begin;
    strip.dst.run = end - begin;
    if (!strip.fills) {
        strip.src.begin += begin;
        strip.src.run = end - begin;
    }
    if (begin < end) {
        add_boxes(steps, device, &strip);
    }
}

/* Ragged edges would make every word narrow, which costs a large box more than two launches. */
static bool has_wide_middle(const ferry_transfer *transfer) {
    enum { long_run = 512, many_words = 8 << 20 };
    size_t word = ferry_word_bytes(transfer);
    return word < sizeof(uint64_t) && inner_word_bytes(transfer) > word &&
           transfer->dst.run >= long_run && ferry_box_bytes(&transfer->dst) / word >= many_words;
}

/* The source has no gaps along dimension 0. */
static void add_transposes(ferry_steps *steps, ferry_device *device, const ferry_transfer *whole) {
    enum { longest_side = 1 << 20 }; /* keeps the number of tiles in 32 bits */
    uint32_t word = (uint32_t)whole->dst.run;
    size_t side = ferry_transpose_side(word);
    ferry_cut cut = ferry_cut_into_tiles(whole, word, longest_side, longest_side);
    for (size_t index = 0; index < ferry_piece_count(&cut); index++) {
        ferry_transfer piece = ferry_piece_of(whole, &cut, index);
        const ferry_transpose_job job = {(uintptr_t)piece.dst.begin,
                                         (uintptr_t)piece.src.begin,
                                         piece.dst.pitch[0],
                                         piece.src.pitch[1],
                                         (uint32_t)piece.src.count[0],
                                         (uint32_t)piece.src.count[1],
                                         word};
        size_t tiles =
            ferry_detail_divide_up(job.rows, side) * ferry_detail_divide_up(job.cols, side);
        add_job(steps, request_for(steps, device, &piece, tiles), ferry_transpose_kernel(), &job,
                ferry_box_bytes(&piece.dst));
    }
}

/* A thin matrix would leave most of each tile empty. */
static bool suits_tiles(const ferry_transfer *transfer, const ferry_device *device) {
    enum { thinnest = 12 };
    return ferry_boxes_cross(&transfer->src, &transfer->dst) &&
           transfer->dst.run == ferry_word_bytes(transfer) && transfer->dst.count[0] >= thinnest &&
           transfer->dst.count[1] >= thinnest && device->max_group_size >= ferry_tile_items;
}

void ferry_add_own_launches(ferry_steps *steps, ferry_device *device,
                            const ferry_transfer *transfer) {
    ferry_transfer turned = *transfer;
    ferry_swap_dimensions(&turned);
    if (suits_tiles(transfer, device)) {
        add_transposes(steps, device, transfer);
    } else if (suits_tiles(&turned, device)) {
        add_transposes(steps, device, &turned);
    } else if (has_wide_middle(transfer)) {
        size_t word = inner_word_bytes(transfer);
        size_t head = -(uintptr_t)transfer->dst.begin % word;
        size_t tail = transfer->dst.run - ((transfer->dst.run - head) % word);
        add_strip(steps, device, *transfer, 0, head);
        add_strip(steps, device, *transfer, head, tail);
        add_strip(steps, device, *transfer, tail, transfer->dst.run);
    } else {
        add_boxes(steps, device, transfer);
    }
}

bool ferry_can_share_a_launch(const ferry_transfer *transfer) {
    size_t word = ferry_word_bytes(transfer);
    return ferry_box_bytes(&transfer->dst) < word << ferry_brief_bits &&
           (pitch_bits(&transfer->dst) | pitch_bits(&transfer->src)) <= word * UINT32_MAX;
}

void ferry_join_launch(ferry_steps *steps, ferry_shared_launch *launch, ferry_device *device,
                       const ferry_transfer *transfer) {
    if (launch->count == ferry_boxes_per_launch ||
        (launch->count > 0 && launch->device != device)) {
        ferry_end_shared_launch(steps, launch);
    }
    if (launch->count == 0) {
        *launch = (ferry_shared_launch){.device = device};
    }
    const ferry_byte_box *dst = &transfer->dst;
    const ferry_byte_box *src = &transfer->src;
    uint64_t shift = (uint64_t)__builtin_ctzl(ferry_word_bytes(transfer));
    size_t words = ferry_box_bytes(dst) >> shift;
    size_t index = launch->count++;
    launch->bytes += ferry_box_bytes(dst);
    launch->job.boxes[index] = (ferry_brief_job){
        (uintptr_t)dst->begin,
        (uintptr_t)src->begin,
        (uint32_t)(dst->pitch[0] >> shift),
        (uint32_t)(dst->pitch[1] >> shift),
        (uint32_t)(src->pitch[0] >> shift),
        (uint32_t)(src->pitch[1] >> shift),
        (dst->run >> shift) | (dst->count[0] << ferry_brief_bits) |
            (words << (2 * ferry_brief_bits)) | (shift << (3 * ferry_brief_bits))};
    launch->job.ends[index] =
        (uint16_t)((index > 0 ? launch->job.ends[index - 1] : 0) +
                   ferry_tiles_of(ferry_job_in_full(launch->job.boxes[index])));
}

/* A launch can name only two addresses. */
static ferry_command *uses_of(const ferry_steps *steps, const ferry_shared_launch *launch) {
    const void *pointers[2 * ferry_boxes_per_launch];
    for (size_t i = 0; i < launch->count; i++) {
        pointers[2 * i] = (const void *)launch->job.boxes[i].dst;
        pointers[2 * i + 1] = (const void *)launch->job.boxes[i].src;
    }
    return ferry_uses_command(steps->call, pointers, 2 * launch->count);
}

void ferry_end_shared_launch(ferry_steps *steps, ferry_shared_launch *launch) {
    if (launch->count == 0) {
        return;
    }
    ferry_launch_request request =
        request_for(steps, launch->device, NULL, launch->job.ends[launch->count - 1]);
    add_job(steps, request, ferry_batch_kernel(), &launch->job, launch->bytes);
    ferry_add_step(steps, uses_of(steps, launch), 0);
    launch->count = 0;
}
