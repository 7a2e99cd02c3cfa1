/* The copies and fills among the operations. Each keeps within `count` cells of either array. */
#ifndef TEST_STRESS_COPIES_H
#define TEST_STRESS_COPIES_H

#include <ferry/queue.h>

typedef struct operands {
    uint32_t *to;
    const uint32_t *from; /* `to`, for work in place */
    size_t count;
    uint32_t value;
} operands;

typedef ferry_status enqueuer(ferry_queue *queue, operands on);
typedef void modeller(operands on);

enqueuer enqueue_fill, enqueue_copy, enqueue_matrix, enqueue_boxes, enqueue_transposed,
    enqueue_box_fill;
modeller model_fill, model_copy, model_matrix, model_boxes, model_transposed, model_box_fill;

#endif
