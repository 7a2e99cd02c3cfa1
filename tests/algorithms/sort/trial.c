#include "trial.h"

#include <math.h>

#define SIZE_OF(suffix, type) sizeof(type),
static const size_t key_sizes[] = {FERRY_DETAIL_EACH_TYPE(SIZE_OF)};
static const size_t value_sizes[] = {0, 4, 8, sizeof(size_t)};

/* A long double holds every key exactly. */
typedef struct ranked {
    long double key;
    size_t index;
} ranked;

static long double number_in(const trial *what, const char *key) {
    uint64_t bits = 0;
    memcpy(&bits, key, key_sizes[what->type]);
    if (what->has_bits) {
        unsigned width = what->end_bit - what->begin_bit;
        if (width == 0) {
            return 0;
        }
        uint64_t field = bits << (64 - what->end_bit) >> (64 - width);
        bool negative = what->type <= KEY_i64 && what->end_bit == 8 * key_sizes[what->type] &&
                        field >> (width - 1) != 0;
        return (long double)field - (negative ? ldexpl(1, (int)width) : 0);
    }
#define READ(suffix, c_type)                                                                       \
    if (what->type == KEY_##suffix) {                                                              \
        c_type number;                                                                             \
        memcpy(&number, key, sizeof number);                                                       \
        return (long double)number;                                                                \
    }
    FERRY_DETAIL_EACH_TYPE(READ)
    return 0;
}

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    int order = (a->key > b->key) - (a->key < b->key) + (__builtin_isnan(a->key) != 0) -
                (__builtin_isnan(b->key) != 0);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

static trial_array guarded(size_t n, size_t size, size_t skew) {
    size_t start = 3 * size + skew;
    size_t bytes = start + n * size + 64;
    return (trial_array){NULL, random_bytes(bytes), host_zeros(bytes), bytes, start};
}

/* Random bits make few ties, and hardly a zero or an infinity. */
static void write_keys(const trial *what, char *keys) {
    static const double special[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 1e-40, -1e-320};
    size_t size = key_sizes[what->type];
    uint64_t fixed = random_bits() & what->fixed_bits;
    for (size_t i = 0; i < what->n; i++) {
        uint64_t bits = random_bits();
        for (unsigned left = what->thinnings; left > 0; left--) {
            bits &= random_bits();
        }
        uint64_t choice = random_bits() % (what->shape == MIXED ? 32 : 16384);
        if (what->shape == DEPENDENT) {
            size_t low_bits = 8 * (size - 3);
            bits = (bits >> (64 - low_bits)) | (i * 7 % 256 * 0x010101) << low_bits;
        } else if (choice < COUNT_OF(special) && what->type == KEY_f32) {
            memcpy(&bits, &(float){(float)special[choice]}, sizeof(float));
        } else if (choice < COUNT_OF(special) && what->type == KEY_f64) {
            memcpy(&bits, &special[choice], sizeof(double));
        } else if (choice < 2) {
            bits = choice == 0 ? 0 : UINT64_MAX;
        } else if (choice % 32 > 26 && i > 0) {
            memcpy(&bits, keys + (i - 1 - bits % i % 40) * size, size);
        }
        bits = (bits & ~what->fixed_bits) | fixed;
        memcpy(keys + i * size, &bits, size);
    }
}

static void send(ferry_queue *queue, trial_array *array) {
    array->device = upload(queue, array->before, array->bytes);
    memcpy(array->after, array->before, array->bytes);
}

static void predict(const staged_trial *staged) {
    const trial *what = &staged->what;
    size_t key_size = key_sizes[what->type];
    size_t value_size = value_sizes[what->form];
    size_t n = what->has_count && what->count < what->n ? what->count : what->n;
    const char *keys = staged->keys_in.before + staged->keys_in.start;
    const char *values = staged->values_in.before + staged->values_in.start;
    ranked *order = host_zeros((n + 1) * sizeof *order);
    for (size_t i = 0; i < n; i++) {
        long double number = number_in(what, keys + i * key_size);
        order[i] = (ranked){what->descending ? -number : number, i};
    }
    qsort(order, n, sizeof *order, compare_ranked);
    for (size_t i = 0; i < n; i++) {
        char *value = staged->values_out.after + staged->values_out.start + i * value_size;
        if (what->form == ARGSORT) {
            memcpy(value, &order[i].index, value_size);
        } else {
            memcpy(value, values + order[i].index * value_size, value_size);
            memcpy(staged->keys_out.after + staged->keys_out.start + i * key_size,
                   keys + order[i].index * key_size, key_size);
        }
    }
}

static trial_array output_for(ferry_queue *queue, trial_array in, bool in_place) {
    if (!in_place) {
        in.before = random_bytes(in.bytes);
        in.after = host_zeros(in.bytes);
        send(queue, &in);
    }
    return in;
}

staged_trial stage_trial(ferry_queue *queue, trial what) {
    staged_trial staged = {.what = what,
                           .keys_in = guarded(what.n, key_sizes[what.type], 0),
                           .values_in = guarded(what.n, value_sizes[what.form], what.value_skew)};
    write_keys(&what, staged.keys_in.before + staged.keys_in.start);
    send(queue, &staged.keys_in);
    send(queue, &staged.values_in);
    staged.keys_out = output_for(queue, staged.keys_in, what.keys_in_place);
    staged.values_out = output_for(queue, staged.values_in, what.values_in_place);
    staged.count = what.has_count ? upload(queue, &what.count, sizeof what.count) : NULL;
    predict(&staged);
    return staged;
}

static void *first_of(trial_array array) {
    return array.device + array.start;
}

void enqueue_trial(ferry_queue *queue, const staged_trial *staged) {
    const trial *what = &staged->what;
    ferry_sort_options options = {.descending = what->descending, .count = staged->count};
    if (what->has_bits) {
        options.bits = ferry_bits(what->begin_bit, what->end_bit);
    }
    void *in = first_of(staged->keys_in);
    void *out = first_of(staged->keys_out);
    void *values = first_of(staged->values_out);
#define CALL(suffix, c_type)                                                                       \
    case KEY_##suffix:                                                                             \
        if (what->form == KEYS_ALONE) {                                                            \
            expect_ok(ferry_sort_##suffix##_ex(queue, out, in, what->n, options));                 \
        } else if (what->form == ARGSORT) {                                                        \
            expect_ok(ferry_argsort_##suffix##_ex(queue, values, in, what->n, options));           \
        } else {                                                                                   \
            expect_ok(ferry_sort_pairs_##suffix##_ex(queue, out, values, in,                       \
                                                     first_of(staged->values_in), what->n,         \
                                                     value_sizes[what->form], options));           \
        }                                                                                          \
        break;
    switch (what->type) {
        FERRY_DETAIL_EACH_TYPE(CALL)
    case KEY_TYPES:
        fail();
    }
}

void check_trial(ferry_queue *queue, const staged_trial *staged) {
    const trial *what = &staged->what;
    const trial_array arrays[] = {staged->keys_out, staged->values_out, staged->keys_in,
                                  staged->values_in};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        test_case(
            "array %zu: type %d, form %d, shape %d, n %zu, count %zu, fixed %#zx, bits [%u, %u), "
            "descending %d, in place %d %d",
            i, (int)what->type, (int)what->form, (int)what->shape, what->n, what->count,
            what->fixed_bits, what->begin_bit, what->end_bit, what->descending, what->keys_in_place,
            what->values_in_place);
        expect_contents(queue, arrays[i].device, arrays[i].after, arrays[i].bytes);
    }
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        expect_ok(ferry_copy(queue, arrays[i].device, arrays[i].before, arrays[i].bytes));
    }
}

void run_trial(ferry_queue *queue, trial what) {
    staged_trial staged = stage_trial(queue, what);
    enqueue_trial(queue, &staged);
    check_trial(queue, &staged);
}
