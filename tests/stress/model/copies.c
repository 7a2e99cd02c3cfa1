#include "copies.h"

#include "support/test.h"

enum { ROWS = 3, TO_LD = 5, FROM_LD = 4, TO_PLANE = 16, FROM_PLANE = 13 };

ferry_status enqueue_fill(ferry_queue *queue, operands on) {
    return ferry_fill(queue, on.to, &on.value, on.count, sizeof on.value);
}

void model_fill(operands on) {
    for (size_t i = 0; i < on.count; i++) {
        on.to[i] = on.value;
    }
}

ferry_status enqueue_copy(ferry_queue *queue, operands on) {
    return ferry_copy(queue, on.to, on.from, on.count * sizeof *on.to);
}

void model_copy(operands on) {
    memmove(on.to, on.from, on.count * sizeof *on.to);
}

ferry_status enqueue_matrix(ferry_queue *queue, operands on) {
    return ferry_copy_matrix_typed(queue, on.to, TO_LD, on.from, FROM_LD, ROWS, on.count / TO_LD,
                                   0);
}

void model_matrix(operands on) {
    for (size_t column = 0; column < on.count / TO_LD; column++) {
        memcpy(on.to + column * TO_LD, on.from + column * FROM_LD, ROWS * sizeof *on.to);
    }
}

/* Two boxes that interleave, one and two cells wide. */
static ferry_box_transfer box_of(operands on, size_t which) {
    return (ferry_box_transfer){
        ferry_pitched_at(ferry_pitched_3d(on.to, TO_LD, TO_PLANE), 2 * which, 0, 0),
        ferry_pitched_at(ferry_pitched_3d(on.from, FROM_LD, FROM_PLANE), which, 0, 0),
        ferry_extent_3d(1 + which, ROWS, on.count / TO_PLANE), sizeof *on.to};
}

static uint32_t *cell_in(ferry_pitched array, ferry_extent box, size_t index) {
    size_t row = index / box.size[0];
    return (uint32_t *)array.data + array.origin[0] + index % box.size[0] +
           row % box.size[1] * array.row_pitch + row / box.size[1] * array.plane_pitch;
}

static size_t volume_of(ferry_extent box) {
    return box.size[0] * box.size[1] * box.size[2];
}

ferry_status enqueue_boxes(ferry_queue *queue, operands on) {
    const ferry_box_transfer boxes[] = {box_of(on, 0), box_of(on, 1)};
    return on.value % 2 == 0
               ? ferry_copy_box(queue, boxes->dst, boxes->src, boxes->extent, boxes->elem_size)
               : ferry_copy_boxes(queue, boxes, COUNT_OF(boxes));
}

void model_boxes(operands on) {
    for (size_t which = 0; which <= on.value % 2; which++) {
        ferry_box_transfer box = box_of(on, which);
        for (size_t i = 0; i < volume_of(box.extent); i++) {
            *cell_in(box.dst, box.extent, i) = *cell_in(box.src, box.extent, i);
        }
    }
}

ferry_status enqueue_box_fill(ferry_queue *queue, operands on) {
    ferry_box_transfer box = box_of(on, 0);
    return ferry_fill_box(queue, box.dst, &on.value, box.extent, sizeof on.value);
}

void model_box_fill(operands on) {
    ferry_box_transfer box = box_of(on, 0);
    for (size_t i = 0; i < volume_of(box.extent); i++) {
        *cell_in(box.dst, box.extent, i) = on.value;
    }
}

static size_t rows_of(operands on) {
    return 1 + on.value % 40;
}

ferry_status enqueue_transposed(ferry_queue *queue, operands on) {
    size_t rows = rows_of(on);
    size_t cols = on.count / rows;
    return ferry_copy_transposed(queue, on.to, cols, on.from, rows, rows, cols, sizeof *on.to);
}

void model_transposed(operands on) {
    size_t rows = rows_of(on);
    size_t cols = on.count / rows;
    for (size_t i = 0; i < rows * cols; i++) {
        on.to[i / rows + i % rows * cols] = on.from[i];
    }
}
