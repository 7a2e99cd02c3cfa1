/* A program to build with many flags. It prints a line for each kind of device. */
#if defined(INTRINSICS) && defined(__x86_64__)
#include <immintrin.h>
#endif

#include <ferry/ferry.h>
#include <stdio.h>

enum { ITEMS = 100 };
#ifdef __NVPTX__
enum { LARGE = 8 };
#else
enum { LARGE = 6000 };
#endif

int own_region(int device);

/* A branch that needs no frame and every scratch register, then a large frame. Under
 * -fstack-clash-protection LLVM 19 would probe that frame with one of those registers. */
static inline void number(ferry_item it, size_t *out, size_t *copy, size_t at, size_t a, size_t b,
                          size_t c, size_t d) {
    if (copy != NULL) {
        *copy = at;
    }
    volatile size_t large[LARGE];
    large[0] = a;
    large[1] = b;
    large[2] = c;
    large[3] = d;
    large[at] = at;
    out[ferry_local_id(it, 0)] = large[at] + large[0] + large[1] + large[2] + large[3];
}
FERRY_GROUP_KERNEL(number, size_t *, size_t *, size_t, size_t, size_t, size_t, size_t);

static inline void total(ferry_item it, size_t *x) {
    size_t i = ferry_global_id(it, 0);
    if (x[i] == 0) {
        printf("item %zu has nothing\n", i); /* which _FORTIFY_SOURCE makes another function */
    }
    x[i] = ferry_group_reduce(it, x[i], FERRY_SUM);
}
FERRY_GROUP_KERNEL_BOUNDED(ITEMS, 4, total, size_t *);

static bool is_right(ferry_device *device) {
    ferry_queue *queue = ferry_device_queue(device);
    ferry_range one_group = {.dims = 1, .global = {ITEMS}, .local = {ITEMS}};
    size_t *x = ferry_alloc(queue, ITEMS, sizeof *x), last = 0;
    return x != NULL && number_launch(queue, one_group, x, NULL, 5, 1, 2, 3, 4) == FERRY_OK &&
           total_launch(queue, one_group, x) == FERRY_OK &&
           ferry_copy(queue, &last, x + ITEMS - 1, sizeof last) == FERRY_OK &&
           ferry_free(queue, x) == FERRY_OK && ferry_queue_wait(queue) == FERRY_OK &&
           last == (size_t)15 * ITEMS && own_region(ferry_device_omp_number(device)) == 1;
}

int main(void) {
    const char *const kinds[] = {"gpu", "cpu", "host"};
    bool all_right = true;
#if defined(INTRINSICS) && defined(__x86_64__)
    all_right = _mm_cvtsi128_si32(_mm_set1_epi32(1)) == 1;
#endif
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        ferry_device *device = ferry_device_find(kinds[i]);
        if (device != NULL) {
            all_right = all_right && is_right(device);
            printf("%s: %s\n", kinds[i], all_right ? "right" : "wrong");
        }
    }
    return !all_right;
}
