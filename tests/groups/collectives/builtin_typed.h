/* Part of builtin.c: every form with every operator, for one type. */

static inline void TYPED(collect)(ferry_item it, const size_t *firsts, ferry_op op,
                                  const NUMBER *in, NUMBER *results) {
    NUMBER value = in[slot_of(it, firsts)];
    NUMBER *out = results + FORMS * slot_of(it, firsts);
    if (op == FERRY_SUM) {
        EACH_FORM(out, it, value, FERRY_SUM);
    } else if (op == FERRY_PRODUCT) {
        EACH_FORM(out, it, value, FERRY_PRODUCT);
    } else if (op == FERRY_MIN) {
        EACH_FORM(out, it, value, FERRY_MIN);
    } else {
        EACH_FORM(out, it, value, FERRY_MAX);
    }
}
FERRY_GROUP_KERNEL_BOUNDED(1024, 1, TYPED(collect), const size_t *, ferry_op, const NUMBER *,
                           NUMBER *);

/* Every sum and product of these is exact, and no product becomes 0. */
static NUMBER TYPED(random_operand)(ferry_op op) {
#if IS_REAL
    static const NUMBER factors[] = {2, 0.5f, -1, 1, 1, -1, 1, 1};
    return op == FERRY_PRODUCT ? factors[random_bits() % COUNT_OF(factors)]
                               : (NUMBER)(random_bits() % 8001) - 4000;
#else
    return (NUMBER)(random_bits() | (op == FERRY_PRODUCT));
#endif
}

static NUMBER TYPED(apply)(ferry_op op, NUMBER a, NUMBER b) {
    if (op == FERRY_SUM || op == FERRY_PRODUCT) {
        return op == FERRY_SUM ? WRAPPED(a, +, b) : WRAPPED(a, *, b);
    }
    return (b < a) == (op == FERRY_MIN) ? b : a;
}

static void TYPED(check_operator)(ferry_queue *queue, shape at, ferry_op op) {
    const NUMBER identities[] = {0, 1, GREATEST, LEAST};
    size_t bytes = at.slots * sizeof(NUMBER);
    NUMBER *in = host_zeros(bytes);
    for (size_t i = 0; i < at.slots; i++) {
        in[i] = TYPED(random_operand)(op);
    }
    NUMBER *expected = host_zeros(FORMS * bytes);
    for (size_t form = 0; form < FORMS; form++) {
        NUMBER total = 0;
        for (size_t i = 0, next = 0; i < at.slots; i++) {
            span inputs = inputs_of(at, form, i);
            if (inputs.first == i) {
                total = identities[op];
                next = i;
            }
            while (next < inputs.first + inputs.count) {
                total = TYPED(apply)(op, total, in[next++]);
            }
            expected[FORMS * i + form] = total;
        }
    }
    NUMBER *out = device_zeros(queue, FORMS * bytes);
    expect_ok(WITH_SUFFIX(TYPED(collect), launch)(queue, at.range, at.firsts, op,
                                                  upload(queue, in, bytes), out));
    expect_contents(queue, out, expected, FORMS * bytes);
}

static void TYPED(check_operators)(ferry_queue *queue, shape at) {
    for (ferry_op op = FERRY_SUM; op <= FERRY_MAX; op++) {
        TYPED(check_operator)(queue, at, op);
    }
}

TYPED_TEST(reductions_and_scans_match_a_serial_loop_for) {
    for_each_shape(device, queue, TYPED(check_operators));
}
