#include "copy/transfer.h"

#include <ferry/detail/item.h>

static void drop_first_dimension(ferry_byte_box *box) {
    *box = (ferry_byte_box){
        box->begin, box->run * box->count[0], {box->count[1], 1}, {box->pitch[1], 0}};
}

static bool planes_follow_on(const ferry_byte_box *box) {
    return box->count[1] == 1 || box->pitch[1] == box->count[0] * box->pitch[0];
}

static bool runs_follow_on(const ferry_byte_box *box) {
    return box->count[0] == 1 || box->pitch[0] == box->run;
}

static void join_planes(ferry_byte_box *box) {
    *box = (ferry_byte_box){box->begin, box->run, {ferry_box_runs(box), 1}, {box->pitch[0], 0}};
}

void ferry_merge_dimensions(ferry_transfer *transfer) {
    ferry_byte_box *dst = &transfer->dst;
    ferry_byte_box unused = *dst;
    ferry_byte_box *src = transfer->fills ? &unused : &transfer->src;
    for (size_t dim = 0; dim < 2 && runs_follow_on(dst) && runs_follow_on(src); dim++) {
        drop_first_dimension(dst);
        drop_first_dimension(src);
    }
    if (planes_follow_on(dst) && planes_follow_on(src)) {
        join_planes(dst);
        join_planes(src);
    }
}

static ferry_byte_box swapped(ferry_byte_box box) {
    return (ferry_byte_box){
        box.begin, box.run, {box.count[1], box.count[0]}, {box.pitch[1], box.pitch[0]}};
}

void ferry_swap_dimensions(ferry_transfer *transfer) {
    transfer->dst = swapped(transfer->dst);
    transfer->src = swapped(transfer->src);
}

ferry_cut ferry_cut_into_tiles(const ferry_transfer *whole, size_t run, size_t rows,
                               size_t planes) {
    const ferry_byte_box *box = &whole->dst;
    return (ferry_cut){{run, rows, planes},
                       {ferry_detail_divide_up(box->run, run),
                        ferry_detail_divide_up(box->count[0], rows),
                        ferry_detail_divide_up(box->count[1], planes)}};
}

ferry_cut ferry_cut_in_order(const ferry_transfer *whole, size_t most_bytes, size_t most_runs) {
    const ferry_byte_box *box = &whole->dst;
    size_t run = ferry_detail_min_size(box->run, most_bytes);
    size_t runs = ferry_detail_min_size(most_bytes / run, most_runs);
    size_t rows = ferry_detail_min_size(box->count[0], runs);
    return ferry_cut_into_tiles(whole, run, rows, runs / rows);
}

static ferry_byte_box part_of(const ferry_byte_box *box, const size_t first[3],
                              const size_t size[3]) {
    return (ferry_byte_box){box->begin + first[0] + (first[1] * box->pitch[0]) +
                                (first[2] * box->pitch[1]),
                            ferry_detail_min_size(size[0], box->run - first[0]),
                            {ferry_detail_min_size(size[1], box->count[0] - first[1]),
                             ferry_detail_min_size(size[2], box->count[1] - first[2])},
                            {box->pitch[0], box->pitch[1]}};
}

ferry_transfer ferry_piece_of(const ferry_transfer *whole, const ferry_cut *cut, size_t index) {
    size_t first[3];
    for (size_t dim = 0; dim < 3; dim++) {
        first[dim] = index % cut->pieces[dim] * cut->size[dim];
        index /= cut->pieces[dim];
    }
    ferry_transfer piece = *whole;
    piece.dst = part_of(&whole->dst, first, cut->size);
    if (!whole->fills) {
        piece.src = part_of(&whole->src, first, cut->size);
    }
    return piece;
}
