/* The template that sorts elements by a key, against qsort(). */
#include "graphs/recording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct particle {
    float x, y, z, energy;
} particle;

#define FERRY_NAME sort_particles
#define FERRY_TYPE particle
#define FERRY_KEY_FUNCTION(p) p.energy
#include <ferry/algo/radix_sort.h>

typedef struct tag {
    signed char letters[3];
} tag;

#define FERRY_NAME sort_tags
#define FERRY_TYPE tag
#define FERRY_KEY_FUNCTION(t) t.letters[1]
#include <ferry/algo/radix_sort.h>

/* It has more pieces than a group moves at once. */
typedef struct page {
    int64_t words[1101];
} page;

#define FERRY_NAME sort_pages
#define FERRY_TYPE page
#define FERRY_KEY_FUNCTION(p) (p.words[1100] >> 58)
#include <ferry/algo/radix_sort.h>

typedef struct lookup {
    const uint32_t *keys;
    uint32_t *calls;
} lookup;

static inline uint32_t look_up(uint32_t index, lookup table) {
    table.calls[index]++;
    return table.keys[index];
}

#define FERRY_NAME sort_by_table
#define FERRY_TYPE uint32_t
#define FERRY_CONTEXT lookup
#define FERRY_KEY_FUNCTION look_up
#include <ferry/algo/radix_sort.h>

typedef struct ranked {
    double key;
    size_t index;
} ranked;

static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    int by_key = isnan(a->key) || isnan(b->key) ? !isnan(b->key) - !isnan(a->key)
                                                : (a->key > b->key) - (a->key < b->key);
    return by_key != 0 ? by_key : (a->index > b->index) - (a->index < b->index);
}

typedef struct kind {
    size_t size, alignment;
    double (*key)(const void *element);
    ferry_status (*sort)(ferry_queue *, void *, const void *, size_t, ferry_sort_options);
} kind;

#define DEFINE_KIND(type, member)                                                                  \
    static double type##_key(const void *element) {                                                \
        return (double)(((const type *)element)->member);                                          \
    }                                                                                              \
    static ferry_status type##_sort(ferry_queue *queue, void *out, const void *in, size_t n,       \
                                    ferry_sort_options options) {                                  \
        return sort_##type##s_ex(queue, out, in, n, options);                                      \
    }                                                                                              \
    static const kind type##s = {sizeof(type), _Alignof(type), type##_key, type##_sort}
DEFINE_KIND(particle, energy);
DEFINE_KIND(tag, letters[1]);
DEFINE_KIND(page, words[1100] >> 58);

static void write_sorted(char *out, const char *in, size_t n, kind of, bool descending) {
    ranked *order = host_zeros((n + 1) * sizeof *order);
    for (size_t i = 0; i < n; i++) {
        order[i] = (ranked){of.key(in + i * of.size) * (descending ? -1 : 1), i};
    }
    qsort(order, n, sizeof *order, compare_ranked);
    for (size_t i = 0; i < n; i++) {
        memcpy(out + i * of.size, in + order[i].index * of.size, of.size);
    }
}

/* The bits of `way` choose the direction, the place, a count and an offset. Random bytes give
 * floats of every class, and the bytes round the output must stay. */
static void check_sort(ferry_queue *queue, kind of, size_t n, unsigned way) {
    test_case("%zu elements of %zu bytes, way %u", n, of.size, way);
    bool in_place = (way & 2) != 0;
    size_t count = (way & 4) != 0 ? n * 2 / 3 : n;
    size_t start = (way & 8) != 0 ? of.alignment : 0, bytes = (n + 2) * of.size;
    const char *input = random_bytes(bytes);
    char *expected = in_place ? memcpy(host_zeros(bytes), input, bytes) : random_bytes(bytes);
    char *out = upload(queue, expected, bytes);
    const char *in = in_place ? out : upload(queue, input, bytes);
    ferry_sort_options options = {.descending = (way & 1) != 0,
                                  .count = count < n ? upload(queue, &count, sizeof count) : NULL};
    expect_ok(of.sort(queue, out + start, in + start, n, options));
    write_sorted(expected + start, input + start, count, of, options.descending);
    expect_contents(queue, out, expected, bytes);
}

DEVICE_TEST(elements_of_any_size_sort_stably_by_their_keys) {
    for (unsigned way = 0; way < 16; way++) {
        check_sort(queue, particles, way % 5 == 0 ? 9001 : 255 + way, way);
        check_sort(queue, tags, way % 5 == 1 ? 5001 : way * 100, way);
    }
    check_sort(queue, pages, 70, 3);
    check_sort(queue, pages, 70, 12);
}

DEVICE_TEST(a_recorded_sort_finds_each_key_once_at_each_replay) {
    const uint32_t keys[] = {0x130, 0x210, 0x030, 0x120}, indices[] = {0, 1, 2, 3};
    lookup table = {upload(queue, keys, sizeof keys), device_zeros(queue, sizeof keys)};
    const uint32_t *in = upload(queue, indices, sizeof indices);
    uint32_t *out = device_zeros(queue, sizeof indices);
    expect_ok(sort_by_table(queue, out, in, table, 4));
    expect_elements(queue, out, uint32_t, 2, 3, 0, 1);

    size_t *count = upload(queue, &(size_t){4}, sizeof *count);
    expect_ok(ferry_graph_begin(queue));
    expect_ok(sort_by_table_ex(queue, out, in, table, 4,
                               (ferry_sort_options){.bits = ferry_bits(0, 8), .count = count}));
    ferry_graph *graph = end_graph(queue);
    expect_ok(ferry_graph_replay(queue, graph));
    expect_elements(queue, out, uint32_t, 1, 3, 0, 2);
    expect_ok(ferry_fill(queue, count, &(size_t){2}, 1, sizeof *count));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_elements(queue, out, uint32_t, 1, 0, 0, 2);
    expect_elements(queue, table.calls, uint32_t, 3, 3, 2, 2);

    expect_ok(ferry_fill(queue, count, &(size_t){5}, 1, sizeof *count));
    expect_ok(ferry_graph_replay(queue, graph));
    expect_error(ferry_queue_wait(queue), FERRY_ERR_BOUNDS, "sort_by_table", "*options.count");
}

DEVICE_TEST(bad_sorts_of_elements_are_refused) {
    particle *all = device_zeros(queue, 4 * sizeof *all);
    expect_error(sort_particles(NULL, all, all, 4), FERRY_ERR_ARGUMENT, "sort_particles", "queue");
    expect_error(sort_particles(queue, NULL, all, 4), FERRY_ERR_ARGUMENT, "out");
    expect_error(sort_particles(queue, all, all, 5), FERRY_ERR_BOUNDS, "in");
    expect_error(sort_particles(queue, all + 1, all, 3), FERRY_ERR_OVERLAP, "out", "in");
    expect_error(sort_particles_ex(queue, all, all, 4, (ferry_sort_options){.count = (void *)all}),
                 FERRY_ERR_OVERLAP, "options.count");
    expect_error(sort_tags_ex(queue, NULL, NULL, 0, (ferry_sort_options){.bits = ferry_bits(0, 9)}),
                 FERRY_ERR_ARGUMENT, "[0, 9)");
    expect_ok(sort_particles(queue, NULL, NULL, 0));
}
