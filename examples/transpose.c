/* Runs the tiled transpose of transpose.h, and checks every element. */
#include "transpose.h"

#include "checking.h"
#include "common.h"

static const char usage[] = "usage: transpose [ROWS [COLS]]\n"
                            "  ROWS, COLS  of the matrix, 1 to 4096; by default 3000 and 2000\n";

int main(int argc, char **argv) {
    if (argc > 3) {
        exit_with_usage(usage, argv[3]);
    }
    /* Up to 4096 x 4096, a float can tell all the elements apart. */
    size_t rows = argc > 1 ? parse_size(usage, argv[1], 1, 4096) : 3000;
    size_t cols = argc > 2 ? parse_size(usage, argv[2], 1, 4096) : 2000;
    size_t count = rows * cols;

    ferry_device *device = made(ferry_device_find(NULL));
    ferry_queue *queue = made(ferry_device_queue(device));
    printf("transpose of %zu x %zu, on %s\n", rows, cols, ferry_device_name(device));

    float *host = made(ferry_alloc_pinned(queue, count, sizeof *host));
    for (size_t i = 0; i < count; i++) {
        host[i] = (float)(i + 1);
    }
    float *in = made(ferry_clone(queue, host, count, sizeof *in));
    float *out = made(ferry_alloc(queue, count, sizeof *out));
    check(transpose(queue, out, in, rows, cols));
    check(ferry_copy(queue, host, out, count * sizeof *host));
    check(ferry_queue_wait(queue));

    size_t wrong = 0;
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            wrong += host[col + row * cols] != (float)(row + col * rows + 1);
        }
    }

    check(ferry_free(queue, out));
    check(ferry_free(queue, in));
    check(ferry_free(queue, host));
    return verdict(wrong, count);
}
