/* Part of operations.c: every operation, for one type. */

/* One item alone, so that each value that comes back is known. */
static inline void TYPED(take_turns)(NUMBER *cell, NUMBER *seen) {
    ferry_store_release(cell, 5);
    seen[0] = ferry_atomic_add(cell, 3);
    seen[1] = ferry_atomic_min(cell, 2);
    seen[2] = ferry_atomic_min(cell, 3);
    seen[3] = ferry_atomic_max(cell, 7);
    seen[4] = ferry_atomic_max(cell, 6);
    seen[5] = ferry_atomic_exchange(cell, 9);
    seen[6] = ferry_atomic_compare_swap(cell, 1, 4);
    seen[7] = ferry_atomic_compare_swap(cell, 9, 6);
    seen[8] = ferry_load_acquire((const NUMBER *)cell);
#if !IS_REAL
    seen[9] = ferry_atomic_and(cell, 3);
    seen[10] = ferry_atomic_or(cell, 10);
    seen[11] = ferry_atomic_xor(cell, 12);
#endif
}

/* Every item does each operation once, on cells that all have in common. */
static inline void TYPED(contend)(NUMBER *cells, NUMBER value) {
    ferry_atomic_add(&cells[SUM], value);
    ferry_atomic_min(&cells[MINIMUM], value);
    ferry_atomic_max(&cells[MAXIMUM], value);
    ferry_atomic_add(&cells[DISPLACED], ferry_atomic_exchange(&cells[LATEST], value));
    NUMBER expected = 0, seen = 0;
    while ((seen = ferry_atomic_compare_swap(&cells[COUNT], expected, expected + 1)) != expected) {
        expected = seen;
    }
#if !IS_REAL
    ferry_atomic_and(&cells[ALL_BITS], value | PATTERN);
    ferry_atomic_or(&cells[ANY_BITS], value & PATTERN);
    ferry_atomic_xor(&cells[ODD_BITS], value);
#endif
}

static inline void TYPED(in_global)(ferry_item it, const NUMBER *in, NUMBER *cells, NUMBER *seen) {
    if (ferry_global_id(it, 0) == 0) {
        TYPED(take_turns)(&cells[OWN], seen);
    }
    TYPED(contend)(cells, in[ferry_global_id(it, 0)]);
}
FERRY_KERNEL(TYPED(in_global), const NUMBER *, NUMBER *, NUMBER *);

/* Each group works on a shared copy of its cells. */
static inline void TYPED(in_shared)(ferry_item it, const size_t *firsts, const NUMBER *in,
                                    NUMBER *cells, NUMBER *seen) {
    FERRY_SHARED NUMBER copy[CELLS];
    size_t slot = slot_of(it, firsts);
    cells += CELLS * group_index(it);
    for (size_t k = ferry_local_rank(it); k < CELLS; k += ferry_local_volume(it)) {
        copy[k] = cells[k];
    }
    ferry_barrier(it);
    if (ferry_local_rank(it) == 0) {
        TYPED(take_turns)((NUMBER *)copy + OWN, seen + TURNS * group_index(it));
    }
    TYPED(contend)((NUMBER *)copy, in[slot]);
    ferry_barrier(it);
    for (size_t k = ferry_local_rank(it); k < CELLS; k += ferry_local_volume(it)) {
        cells[k] = copy[k];
    }
}
FERRY_GROUP_KERNEL(TYPED(in_shared), const size_t *, const NUMBER *, NUMBER *, NUMBER *);

static const NUMBER TYPED(fresh_cells)[CELLS] = {
    [MINIMUM] = GREATEST, [MAXIMUM] = LEAST, [ALL_BITS] = (NUMBER)(int8_t)-1};

/* Floats are small whole numbers, whose sums are exact in any order. */
static const NUMBER *TYPED(random_values)(size_t n) {
    NUMBER *values = random_bytes(n * sizeof *values);
    for (size_t i = 0; IS_REAL && i < n; i++) {
        values[i] = (NUMBER)(random_bits() % 2001) - 1000;
    }
    return values;
}

static void TYPED(expect_cells)(const NUMBER *cells, const NUMBER *seen, const NUMBER *values,
                                size_t n) {
    NUMBER expected[CELLS];
    memcpy(expected, TYPED(fresh_cells), sizeof expected);
    for (size_t i = 0; i < n; i++) {
        expected[SUM] = WRAPPED(expected[SUM], +, values[i]);
        expected[MINIMUM] = values[i] < expected[MINIMUM] ? values[i] : expected[MINIMUM];
        expected[MAXIMUM] = values[i] > expected[MAXIMUM] ? values[i] : expected[MAXIMUM];
#if !IS_REAL
        expected[ALL_BITS] &= values[i] | PATTERN;
        expected[ANY_BITS] |= values[i] & PATTERN;
        expected[ODD_BITS] ^= values[i];
#endif
    }
    expected[COUNT] = (NUMBER)n;
    expected[OWN] = 6;
    /* Whichever value came last, each of the others was displaced once. */
    expected[LATEST] = cells[LATEST];
    expected[DISPLACED] = WRAPPED(expected[SUM], -, cells[LATEST]);
    assert_memory_equal(cells, expected, sizeof expected);
    static const NUMBER turns[TURNS] = {5, 8, 2, 2, 7, 7, 9, 9, 6, 6, 2, 10};
    assert_memory_equal(seen, turns, (IS_REAL ? 9 : TURNS) * sizeof *turns);
}

TYPED_TEST(independent_items_contend_for_device_and_pinned_memory_of) {
    const size_t bytes = sizeof TYPED(fresh_cells);
    for (memory_kind kind = MEMORY_PINNED; kind <= MEMORY_DEVICE; kind++) {
        size_t n = kind == MEMORY_PINNED ? 100 : 3001;
        const NUMBER *values = TYPED(random_values)(n);
        test_case("%s", memory_kind_name(kind));
        NUMBER *cells = place(queue, kind, TYPED(fresh_cells), bytes);
        NUMBER *seen = device_zeros(queue, TURNS * sizeof *seen);
        expect_ok(WITH_SUFFIX(TYPED(in_global), launch)(
            queue, ferry_range_1d(n), upload(queue, values, n * sizeof *values), cells, seen));
        TYPED(expect_cells)(download(queue, cells, bytes),
                            download(queue, seen, TURNS * sizeof *seen), values, n);
    }
}

static void TYPED(check_shared)(ferry_queue *queue, shape at) {
    const NUMBER *values = TYPED(random_values)(at.slots);
    size_t bytes = at.groups * sizeof TYPED(fresh_cells),
           seen_bytes = at.groups * TURNS * sizeof(NUMBER);
    NUMBER *cells = device_array(queue, bytes);
    NUMBER *seen = device_zeros(queue, seen_bytes);
    expect_ok(ferry_fill(queue, cells, TYPED(fresh_cells), at.groups, sizeof TYPED(fresh_cells)));
    expect_ok(WITH_SUFFIX(TYPED(in_shared), launch)(
        queue, at.range, at.firsts, upload(queue, values, at.slots * sizeof *values), cells, seen));
    cells = download(queue, cells, bytes);
    seen = download(queue, seen, seen_bytes);
    for (size_t group = 0, first = 0; group < at.groups; group++) {
        TYPED(expect_cells)(cells + CELLS * group, seen + TURNS * group, values + first,
                            at.group_of[first].count);
        first += at.group_of[first].count;
    }
}

TYPED_TEST(a_group_contends_for_shared_memory_of) {
    for_each_shape(device, queue, TYPED(check_shared));
}
