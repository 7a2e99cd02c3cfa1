/* Warp queries, votes, matches and shuffles. */
#include "shapes.h"

/* Its size is no multiple of a word. */
typedef struct odd_sized {
    uint8_t bytes[15];
} odd_sized;

typedef struct warp_view {
    uint64_t width, lane, lanes, warp, warps;
    uint64_t ballot, any, all, same_byte, same_word, same_long, same_struct;
    uint64_t next_lanes_key;
} warp_view;

static inline void look_round(ferry_item it, const size_t *firsts, const uint8_t *keys,
                              warp_view *out) {
    FERRY_SHARED uint8_t posted[1024];
    size_t slot = slot_of(it, firsts);
    uint8_t key = keys[slot];
    warp_view *own = &out[slot];
    own->width = ferry_warp_width(it);
    own->lane = ferry_lane(it);
    own->lanes = ferry_lane_count(it);
    own->warp = ferry_warp_id(it);
    own->warps = ferry_warp_count(it);
    own->ballot = ferry_warp_ballot(it, key);
    own->any = ferry_warp_any(it, key);
    own->all = ferry_warp_all(it, key);
    own->same_byte = ferry_warp_match(it, key);
    own->same_word = ferry_warp_match(it, (float)key);
    own->same_long = ferry_warp_match(it, (uint64_t)key << 40);
    own->same_struct = ferry_warp_match(it, (odd_sized){{[0] = key & 2, [14] = key & 4}});
    unsigned first = ferry_local_rank(it) - ferry_lane(it);
    posted[ferry_local_rank(it)] = key;
    ferry_warp_barrier(it);
    own->next_lanes_key = posted[first + (ferry_lane(it) + 1) % ferry_lane_count(it)];
}
FERRY_GROUP_KERNEL(look_round, const size_t *, const uint8_t *, warp_view *);

static warp_view view_from(shape at, const uint8_t *keys, size_t slot) {
    span warp = at.warp_of[slot], group = at.group_of[slot];
    size_t lane = slot - warp.first, voters = 0;
    uint64_t ballot = 0, same = 0;
    for (size_t other = 0; other < warp.count; other++) {
        voters += keys[warp.first + other] != 0;
        ballot |= (uint64_t)(keys[warp.first + other] != 0) << other;
        same |= (uint64_t)(keys[warp.first + other] == keys[slot]) << other;
    }
    return (warp_view){at.width,
                       lane,
                       warp.count,
                       (slot - group.first) / at.width,
                       (group.count + at.width - 1) / at.width,
                       ballot,
                       voters > 0,
                       voters == warp.count,
                       same,
                       same,
                       same,
                       same,
                       keys[lane + 1 < warp.count ? slot + 1 : warp.first]};
}

static void check_views(ferry_queue *queue, shape at) {
    /* Keys are 0, 2, 4 or 6: all zero, then mixed, then none zero. */
    static const uint8_t masks[][2] = {{0, 0}, {6, 0}, {4, 2}};
    for (size_t round = 0; round < COUNT_OF(masks); round++) {
        uint8_t *keys = random_bytes(at.slots);
        for (size_t i = 0; i < at.slots; i++) {
            keys[i] = (keys[i] & masks[round][0]) | masks[round][1];
        }
        warp_view *expected = host_zeros(at.slots * sizeof *expected);
        for (size_t i = 0; i < at.slots; i++) {
            expected[i] = view_from(at, keys, i);
        }
        warp_view *out = device_zeros(queue, at.slots * sizeof *out);
        expect_ok(
            look_round_launch(queue, at.range, at.firsts, upload(queue, keys, at.slots), out));
        expect_contents(queue, out, expected, at.slots * sizeof *out);
    }
}

DEVICE_TEST(warps_know_their_lanes_and_vote_and_match) {
    for_each_shape(device, queue, check_views);
}

/* Each member is shuffled by itself. */
typedef struct cargo {
    double eight;
    uint32_t four;
    uint16_t two;
    uint8_t one;
    odd_sized fifteen;
    uint16_t again;
} cargo;

enum { BY_INDEX, UP, DOWN, XOR, MODES };

#define SHUFFLED(shuffle, it, from, operand)                                                       \
    (cargo) {                                                                                      \
        shuffle(it, (from).eight, operand), shuffle(it, (from).four, operand),                     \
            shuffle(it, (from).two, operand), shuffle(it, (from).one, operand),                    \
            shuffle(it, (from).fifteen, operand), shuffle(it, (from).again, operand)               \
    }

static inline void shuffle_each_way(ferry_item it, const size_t *firsts, const cargo *in,
                                    const uint32_t *operands, cargo *out) {
    size_t slot = slot_of(it, firsts);
    cargo own = in[slot];
    uint32_t operand = operands[slot];
    out[MODES * slot + BY_INDEX] = SHUFFLED(ferry_warp_shuffle, it, own, operand);
    out[MODES * slot + UP] = SHUFFLED(ferry_warp_shuffle_up, it, own, operand);
    out[MODES * slot + DOWN] = SHUFFLED(ferry_warp_shuffle_down, it, own, operand);
    out[MODES * slot + XOR] = SHUFFLED(ferry_warp_shuffle_xor, it, own, operand);
}
FERRY_GROUP_KERNEL_BOUNDED(1024, 1, shuffle_each_way, const size_t *, const cargo *,
                           const uint32_t *, cargo *);

/* Each item has an operand of its own, and some name no lane. */
static void check_shuffles(ferry_queue *queue, shape at) {
    _Static_assert(sizeof(cargo) == 32, "padding would not be shuffled");
    size_t bytes = at.slots * sizeof(cargo);
    const cargo *in = random_bytes(bytes);
    uint32_t *operands = host_zeros(at.slots * sizeof *operands);
    cargo *expected = host_zeros(MODES * bytes);
    for (size_t i = 0; i < at.slots; i++) {
        const uint64_t choices[] = {random_bits() % 4, random_bits() % at.width,
                                    random_bits() % 130, UINT32_MAX};
        operands[i] = (uint32_t)choices[random_bits() % 7 / 2];
        span warp = at.warp_of[i];
        size_t lane = i - warp.first;
        const size_t sources[MODES] = {operands[i], lane - operands[i], lane + operands[i],
                                       lane ^ operands[i]};
        for (size_t mode = 0; mode < MODES; mode++) {
            expected[MODES * i + mode] =
                in[sources[mode] < warp.count ? warp.first + sources[mode] : i];
        }
    }
    cargo *out = device_zeros(queue, MODES * bytes);
    expect_ok(shuffle_each_way_launch(queue, at.range, at.firsts, upload(queue, in, bytes),
                                      upload(queue, operands, at.slots * sizeof *operands), out));
    expect_contents(queue, out, expected, MODES * bytes);
}

DEVICE_TEST(shuffles_move_any_type_and_ignore_missing_lanes) {
    for_each_shape(device, queue, check_shuffles);
}

/* Warp w makes w calls. */
static inline void count_lanes_unevenly(ferry_item it, const size_t *firsts, size_t *out) {
    size_t total = 0;
    for (unsigned call = 0; call < ferry_warp_id(it); call++) {
        total += (size_t)__builtin_popcountll(ferry_warp_ballot(it, true));
    }
    ferry_barrier(it);
    out[slot_of(it, firsts)] = total;
}
FERRY_GROUP_KERNEL(count_lanes_unevenly, const size_t *, size_t *);

static void check_uneven_warps(ferry_queue *queue, shape at) {
    size_t *expected = host_zeros(at.slots * sizeof *expected);
    for (size_t i = 0; i < at.slots; i++) {
        expected[i] = (i - at.group_of[i].first) / at.width * at.warp_of[i].count;
    }
    size_t *out = device_zeros(queue, at.slots * sizeof *out);
    expect_ok(count_lanes_unevenly_launch(queue, at.range, at.firsts, out));
    expect_contents(queue, out, expected, at.slots * sizeof *out);
}

DEVICE_TEST(warps_need_not_make_the_same_calls) {
    for_each_shape(device, queue, check_uneven_warps);
}
