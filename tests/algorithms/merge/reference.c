#include "reference.h"

enum { GUARD_CELLS = 33, GUARD_BYTE = 0xA5 };

table random_table(size_t n, size_t key_size, size_t value_size) {
    return (table){random_bytes(n * key_size + 1), random_bytes(n * value_size + 1), n, key_size,
                   value_size};
}

static char *copy_bytes(const char *from, size_t bytes) {
    return memcpy(host_zeros(bytes + 1), from, bytes);
}

table copy_of(table from) {
    from.keys = copy_bytes(from.keys, from.n * from.key_size);
    from.values = copy_bytes(from.values, from.n * from.value_size);
    return from;
}

typedef struct ordered_table {
    table rows;
    key_order less;
} ordered_table;

static int compare_rows(const void *a, const void *b, void *argument) {
    const ordered_table *by = argument;
    size_t i = *(const size_t *)a;
    size_t j = *(const size_t *)b;
    const char *first = by->rows.keys + i * by->rows.key_size;
    const char *second = by->rows.keys + j * by->rows.key_size;
    int order = by->less(second, first) - by->less(first, second);
    return order != 0 ? order : (i > j) - (i < j);
}

static void permute(char *array, size_t size, const size_t *order, size_t begin, size_t count) {
    char *sorted = malloc(count * size + 1);
    assert_non_null(sorted);
    for (size_t i = 0; i < count; i++) {
        memcpy(sorted + i * size, array + order[i] * size, size);
    }
    memcpy(array + begin * size, sorted, count * size);
    free(sorted);
}

void sort_rows(table rows, size_t begin, size_t end, key_order less) {
    if (end <= begin + 1) {
        return;
    }
    size_t count = end - begin;
    size_t *order = calloc(count, sizeof *order);
    assert_non_null(order);
    for (size_t i = 0; i < count; i++) {
        order[i] = begin + i;
    }
    qsort_r(order, count, sizeof *order, compare_rows, &(ordered_table){rows, less});
    permute(rows.keys, rows.key_size, order, begin, count);
    permute(rows.values, rows.value_size, order, begin, count);
    free(order);
}

table with_sorted_segments(table from, const size_t *offsets, size_t segments, key_order less) {
    table sorted = copy_of(from);
    for (size_t i = 0; i < segments && offsets[i] < from.n; i++) {
        sort_rows(sorted, offsets[i], offsets[i + 1] < from.n ? offsets[i + 1] : from.n, less);
    }
    return sorted;
}

static char *upload_guarded(ferry_queue *queue, const char *from, size_t n, size_t size) {
    size_t guard = GUARD_CELLS * size;
    size_t bytes = n * size + 2 * guard + 1;
    char *whole = memset(host_zeros(bytes), GUARD_BYTE, bytes);
    memcpy(whole + guard, from, n * size);
    return (char *)upload(queue, whole, bytes) + guard;
}

table guarded(ferry_queue *queue, table from) {
    from.keys = upload_guarded(queue, from.keys, from.n, from.key_size);
    from.values = upload_guarded(queue, from.values, from.n, from.value_size);
    return from;
}

static const char *download_guarded(ferry_queue *queue, const char *from, size_t n, size_t size) {
    size_t guard = GUARD_CELLS * size;
    const unsigned char *whole = download(queue, from - guard, n * size + 2 * guard + 1);
    for (size_t i = 0; i < guard; i++) {
        assert_int_equal(whole[i], GUARD_BYTE);
        assert_int_equal(whole[guard + n * size + i], GUARD_BYTE);
    }
    return (const char *)whole + guard;
}

void expect_table(ferry_queue *queue, table actual, table expected) {
    const char *keys = download_guarded(queue, actual.keys, actual.n, actual.key_size);
    const char *values = download_guarded(queue, actual.values, actual.n, actual.value_size);
    expect_contents(queue, keys, expected.keys, expected.n * expected.key_size);
    expect_contents(queue, values, expected.values, expected.n * expected.value_size);
}

static int compare_words(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint32_t));
}

void expect_only_keys_of(ferry_queue *queue, table actual, table input) {
    assert_int_equal(input.key_size, sizeof(uint32_t));
    const char *keys = download_guarded(queue, actual.keys, actual.n, actual.key_size);
    (void)download_guarded(queue, actual.values, actual.n, actual.value_size);
    table known = copy_of(input);
    qsort(known.keys, known.n, known.key_size, compare_words);
    for (size_t i = 0; i < actual.n; i++) {
        assert_non_null(
            bsearch(keys + i * known.key_size, known.keys, known.n, known.key_size, compare_words));
    }
}

size_t *random_offsets(size_t *segments, size_t begin, size_t end, size_t longest) {
    size_t room = 4 * (end - begin) / longest + 64;
    size_t *offsets = host_zeros((room + 1) * sizeof *offsets);
    size_t count = 0;
    for (size_t at = begin; count < room && (count == 0 || at < end);
         at += random_bits() % (longest + 1)) {
        offsets[count++] = at;
    }
    offsets[count] = end;
    *segments = count;
    return offsets;
}
