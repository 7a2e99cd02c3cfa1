#include "model.h"

enum { GUARD = 16, UNWRITTEN = 0xA5, INITIAL = 3 };

#define SIZE_OF(suffix, type) [TYPE(suffix)] = sizeof(type),
#define SCAN_OF(suffix, type) [TYPE(suffix)] = ferry_detail_scan_into_##suffix,
#define BY_KEY_OF(suffix, type) [TYPE(suffix)] = ferry_detail_by_key_into_##suffix,
#define SEGMENTS_OF(suffix, type) [TYPE(suffix)] = ferry_detail_segments_into_##suffix,

static const size_t sizes[] = {FERRY_DETAIL_EACH_TYPE(SIZE_OF)};
static ferry_detail_scan_function *const scans[] = {FERRY_DETAIL_EACH_TYPE(SCAN_OF)};
static ferry_detail_by_key_function *const by_key[] = {FERRY_DETAIL_EACH_TYPE(BY_KEY_OF)};
static ferry_detail_segments_function *const segmented[] = {FERRY_DETAIL_EACH_TYPE(SEGMENTS_OF)};

static bool is_real(ferry_detail_type type) {
    return type >= TYPE(f32);
}

static bool is_unsigned(ferry_detail_type type) {
    return type >= TYPE(u8) && !is_real(type);
}

/* All values here are integers, held sign-extended. Floats stay small enough to be exact. */
static uint64_t random_operand(ferry_detail_type type, ferry_op op) {
    uint64_t bits = random_bits();
    if (is_real(type)) {
        uint64_t range = op == FERRY_SUM ? 3 : 1000000;
        return op == FERRY_PRODUCT ? bits % 2 * 2 - 1 : bits % (2 * range + 1) - range;
    }
    uint64_t sign = (uint64_t)1 << (8 * sizes[type] - 1);
    bits = (bits | (op == FERRY_PRODUCT)) & (2 * sign - 1);
    return is_unsigned(type) ? bits : (bits ^ sign) - sign;
}

static uint64_t combine(const scan_case *c, uint64_t a, uint64_t b) {
    if (c->op == FERRY_SUM || c->op == FERRY_PRODUCT) {
        return c->op == FERRY_SUM ? a + b : a * b;
    }
    bool less = is_unsigned(c->in) ? a < b : (int64_t)a < (int64_t)b;
    return less == (c->op == FERRY_MIN) ? a : b;
}

typedef struct guarded {
    ferry_detail_type type;
    char *host, *device;
    size_t start, bytes;
} guarded;

static guarded make_array(const scan_case *c, ferry_detail_type type, size_t count) {
    guarded array = {type, .start = (GUARD + c->shift) * sizes[type]};
    array.bytes = array.start + (count + c->spare + GUARD) * sizes[type];
    array.host = memset(host_zeros(array.bytes), UNWRITTEN, array.bytes);
    return array;
}

static void *send(ferry_queue *queue, guarded *array) {
    array->device = upload(queue, array->host, array->bytes);
    return array->device + array->start;
}

static void put_real(const guarded *array, size_t index, double wide) {
    float narrow = (float)wide;
    memcpy(array->host + array->start + index * sizes[array->type],
           array->type == TYPE(f32) ? (void *)&narrow : (void *)&wide, sizes[array->type]);
}

static void put(const guarded *array, size_t index, uint64_t value) {
    if (is_real(array->type)) {
        put_real(array, index, (double)(int64_t)value);
    } else {
        memcpy(array->host + array->start + index * sizes[array->type], &value, sizes[array->type]);
    }
}

static void put_identity(const guarded *array, size_t index, ferry_op op) {
    uint64_t greatest = UINT64_MAX >> (64 - 8 * sizes[array->type] + !is_unsigned(array->type));
    if (op == FERRY_SUM || op == FERRY_PRODUCT) {
        put(array, index, op == FERRY_PRODUCT);
    } else if (is_real(array->type)) {
        put_real(array, index, op == FERRY_MIN ? __builtin_inf() : -__builtin_inf());
    } else {
        put(array, index, op == FERRY_MIN ? greatest : ~greatest);
    }
}

static void expect_run(const scan_case *c, const guarded *out, const uint64_t *values, size_t run) {
    size_t begin = c->offsets != NULL ? c->offsets[run] : 0;
    size_t end = c->offsets != NULL && c->offsets[run + 1] < c->n ? c->offsets[run + 1] : c->n;
    uint64_t total = INITIAL;
    for (size_t i = begin; i < end; i++) {
        uint64_t before = total;
        total = i > begin || c->has_initial ? combine(c, total, values[i]) : values[i];
        if (c->form == EXCLUSIVE && i == begin && !c->has_initial) {
            put_identity(out, i, c->op);
        } else if (c->form != TOTALS) {
            put(out, i, c->form == EXCLUSIVE ? before : total);
        }
    }
    if (c->form == TOTALS && begin >= end && !c->has_initial) {
        put_identity(out, run, c->op);
    } else if (c->form == TOTALS) {
        put(out, run, total);
    }
}

/* Neighbours differ only in their highest byte. */
static uint64_t key_of(ferry_detail_type type, size_t run) {
    return is_real(type) ? run % 5 : (uint64_t)(run % 5) << (8 * sizes[type] - 8);
}

static void run_by_key(ferry_queue *queue, const scan_case *c, void *out, const void *in,
                       ferry_by_key_options options) {
    guarded keys = make_array(c, c->keys, c->n);
    guarded keys_out = make_array(c, c->keys, c->n);
    for (size_t run = 0; run < c->segments; run++) {
        for (size_t i = c->offsets[run]; i < c->offsets[run + 1]; i++) {
            put(&keys, i, key_of(c->keys, run));
        }
    }
    void *keys_from = send(queue, &keys);
    void *keys_to = c->in_place ? keys_from : send(queue, &keys_out);
    keys_out = c->in_place ? keys : keys_out;
    for (size_t run = 0; run < c->segments; run++) {
        put(&keys_out, run, key_of(c->keys, run));
    }
    size_t *runs = memset(host_zeros(sizeof *runs), UNWRITTEN, sizeof *runs);
    expect_ok(by_key[c->out](c->form, queue, keys_to, out, c->out, runs, keys_from, c->keys, in,
                             c->in, c->n + c->spare, c->op, options));
    if (c->form == TOTALS) {
        expect_elements(queue, runs, size_t, c->segments);
        expect_contents(queue, keys_out.device, keys_out.host, keys_out.bytes);
    }
}

void check_scan(ferry_queue *queue, scan_case c) {
    test_case("form %d, types %d to %d by %d, op %d, n %zu + %zu, %zu runs, shift %zu, initial %d",
              c.form, c.in, c.out, c.keys, c.op, c.n, c.spare, c.segments, c.shift, c.has_initial);
    uint64_t *values = host_zeros((c.n + 1) * sizeof *values);
    bool by_segments = c.offsets != NULL && c.keys == TYPE(none);
    guarded in = make_array(&c, c.in, c.in_place && c.segments > c.n ? c.segments : c.n);
    for (size_t i = 0; i < c.n; i++) {
        values[i] = random_operand(c.in, c.op);
        put(&in, i, values[i]);
    }
    void *from = send(queue, &in);
    bool for_each_segment = c.form == TOTALS && by_segments;
    guarded out = c.in_place ? in : make_array(&c, c.out, for_each_segment ? c.segments : c.n);
    void *to = c.in_place ? from : send(queue, &out);
    ferry_scalar initial = c.has_initial ? FERRY_SCALAR(INITIAL) : (ferry_scalar){0};
    const size_t *count =
        c.spare > 0 ? upload(queue, by_segments ? &c.segments : &c.n, sizeof c.n) : NULL;
    if (c.offsets == NULL) {
        expect_ok(scans[c.out](c.form, queue, to, c.out, from, c.in, c.n + c.spare, c.op,
                               (ferry_scan_options){initial, count}));
    } else if (c.keys != TYPE(none)) {
        run_by_key(queue, &c, to, from, (ferry_by_key_options){initial, count});
    } else {
        size_t bytes = (c.segments + c.spare + 1) * sizeof *c.offsets;
        const size_t *offsets = upload(
            queue, memcpy(random_bytes(bytes), c.offsets, (c.segments + 1) * sizeof *offsets),
            bytes);
        expect_ok(segmented[c.out](c.form, queue, to, c.out, from, c.in,
                                   FERRY_DETAIL_OFFSETS(offsets), c.n, c.segments + c.spare, c.op,
                                   (ferry_segments_options){.initial = initial, .count = count}));
    }
    for (size_t run = 0; run < (c.offsets != NULL ? c.segments : 1); run++) {
        expect_run(&c, &out, values, run);
    }
    expect_contents(queue, out.device, out.host, out.bytes);
}

scan_case in_runs(scan_case c, size_t shortest, size_t longest) {
    size_t most = 4 * c.n / (shortest + longest) + 64;
    size_t *offsets = host_zeros((most + 1) * sizeof *offsets);
    for (c.segments = 0; offsets[c.segments] < c.n; c.segments++) {
        size_t end = offsets[c.segments] + shortest + random_bits() % (longest - shortest + 1);
        offsets[c.segments + 1] = end < c.n && c.segments + 1 < most ? end : c.n;
    }
    c.offsets = offsets;
    return c;
}
