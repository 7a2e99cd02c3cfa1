/* Boxes whose spans seldom meet need only a sweep by address. Interleaved ones, such as the columns
 * of a matrix, are first divided as in a k-d tree, whose axes are the address and its remainders by
 * the pitches. Two boxes that share a byte both reach the half which that byte is in, so a box that
 * straddles a cut goes to both halves. */
#include "copy/conflict.h"

#include <stdlib.h>

enum {
    steps_for_each_side = 8, /* that a sweep may take before dividing is the better way */
    sample_size = 24,
    most_depth = 64,
    most_listed_runs = 1 << 21
};

typedef struct group {
    const ferry_side *sides; /* by address */
    size_t count, written;
} group;

typedef enum finding { none, conflict, undecided } finding;

static int compare_starts(const void *left, const void *right) {
    const ferry_side *a = left;
    const ferry_side *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

static size_t next_written(group in, size_t from) {
    while (from < in.count && !in.sides[from].written) {
        from++;
    }
    return from;
}

/* Gives the exact test to each pair whose spans meet, for at most `steps` pairs. */
static finding sweep(ferry_side pair[2], group in, size_t steps) {
    size_t ahead = 0;
    for (size_t i = 0; i < in.count; i++) {
        const ferry_side *a = &in.sides[i];
        ahead = ahead > i ? ahead : next_written(in, i + 1);
        for (size_t j = a->written ? i + 1 : ahead; j < in.count && in.sides[j].begin < a->end;
             j++) {
            const ferry_side *b = &in.sides[j];
            if (steps-- == 0) {
                return undecided;
            }
            if ((a->written || b->written) && a->box != b->box &&
                ferry_boxes_share_a_byte(a->box, b->box)) {
                pair[0] = *a;
                pair[1] = *b;
                return conflict;
            }
        }
    }
    return none;
}

/* For boxes that no cut separates, such as those whose pitches all differ. */
static finding sweep_runs(ferry_side pair[2], group in) {
    size_t total = 0;
    for (size_t i = 0; i < in.count && total <= most_listed_runs; i++) {
        total += ferry_box_runs(in.sides[i].box);
    }
    bool pays = total > 0 && total <= most_listed_runs && total / in.count < in.written / 4;
    ferry_side *runs = pays ? reallocarray(NULL, total, sizeof *runs) : NULL;
    if (runs == NULL) {
        return sweep(pair, in, SIZE_MAX);
    }
    ferry_side *next = runs;
    for (const ferry_side *side = in.sides; side < in.sides + in.count; side++) {
        const ferry_byte_box *box = side->box;
        for (size_t run = 0; run < ferry_box_runs(box); run++, next++) {
            *next = *side;
            next->begin +=
                (run % box->count[0] * box->pitch[0]) + (run / box->count[0] * box->pitch[1]);
            next->end = next->begin + box->run;
        }
    }
    qsort(runs, total, sizeof *runs, compare_starts);
    finding found = sweep(pair, (group){runs, total, 0}, SIZE_MAX);
    free(runs);
    return found;
}

/* The remainders that a box's addresses may have: `length` of them from `start` on, which wrap
 * round at the modulus. A modulus of 0 stands for 2^64, which leaves addresses as they are. */
typedef struct arc {
    size_t start, length;
} arc;

static arc arc_of(const ferry_side *side, size_t modulus) {
    if (modulus == 0) {
        return (arc){side->begin, side->end - side->begin};
    }
    const ferry_byte_box *box = side->box;
    uintptr_t start = side->begin;
    size_t length = box->run;
    for (size_t dim = 0; dim < 2; dim++) {
        size_t step = box->count[dim] > 1 ? box->pitch[dim] % modulus : 0;
        bool backwards = step > modulus / 2;
        size_t reach = (box->count[dim] - 1) * (backwards ? modulus - step : step);
        start += backwards ? modulus - (reach % modulus) : 0;
        length += reach;
    }
    return (arc){start % modulus, length};
}

/* Half 0 has the remainders from `low` up to `high`, and half 1 the others. */
typedef struct cut {
    size_t modulus, low, high;
} cut;

static bool reaches(arc own, cut by, size_t half) {
    bool starts_in_first = own.start >= by.low && own.start < by.high;
    size_t border = half == 0 ? by.low : by.high;
    size_t distance = border - own.start + (border < own.start ? by.modulus : 0);
    return starts_in_first == (half == 0) || distance < own.length;
}

/* Even places hold written sides, so that a few of those among many others are not missed. */
typedef struct sample {
    const ferry_side *sides[sample_size];
} sample;

static sample sample_of(group in) {
    enum { half = sample_size / 2 };
    sample taken;
    size_t at = next_written(in, 0);
    size_t rank = 0;
    for (size_t i = 0; i < half; i++) {
        /* An even stride could fall in step with the layout. */
        size_t jitter = (i + in.count) * 2654435761U;
        for (; rank < ((i * in.written) + (jitter % in.written)) / half; rank++) {
            at = next_written(in, at + 1);
        }
        taken.sides[2 * i] = &in.sides[at];
        taken.sides[(2 * i) + 1] = &in.sides[((i * in.count) + (jitter % in.count)) / half];
    }
    return taken;
}

static int compare_sizes(const void *left, const void *right) {
    const size_t *a = left;
    const size_t *b = right;
    return (*a > *b) - (*a < *b);
}

typedef struct choice {
    cut best;
    size_t pairs; /* of the sample, that it leaves together */
} choice;

/* Tries the cut at the median of the written sides. */
static void try_modulus(choice *so_far, const sample *taken, size_t modulus) {
    arc arcs[sample_size];
    size_t starts[sample_size / 2];
    for (size_t i = 0; i < sample_size; i++) {
        arcs[i] = arc_of(taken->sides[i], modulus);
        starts[i / 2] = arcs[i - (i % 2)].start;
    }
    qsort(starts, sample_size / 2, sizeof *starts, compare_sizes);
    size_t median = sample_size / 4;
    while (median + 1 < sample_size / 2 && starts[median] == starts[0]) {
        median++;
    }
    const cut tried = {modulus, starts[0], starts[median]};
    size_t counts[2][2] = {{0}};
    for (size_t i = 0; i < sample_size; i++) {
        counts[0][i % 2] += reaches(arcs[i], tried, 0);
        counts[1][i % 2] += reaches(arcs[i], tried, 1);
    }
    size_t pairs = (counts[0][0] * counts[0][1]) + (counts[1][0] * counts[1][1]);
    if (pairs < so_far->pairs) {
        *so_far = (choice){tried, pairs};
    }
}

/* The moduli are the pitches in the sample, and what those have in common. Returns false if no cut
 * parts enough pairs. */
static bool choose_cut(cut *chosen, group in) {
    enum { all_pairs = sample_size * sample_size / 4 };
    const sample taken = sample_of(in);
    size_t moduli[(4 * sample_size) + 1] = {0};
    size_t count = 1;
    size_t common = 0;
    for (size_t i = 0; i < (size_t)2 * sample_size; i++) {
        const ferry_byte_box *box = taken.sides[i / 2]->box;
        size_t pitch = box->count[i % 2] > 1 ? box->pitch[i % 2] : 0;
        if (pitch > box->run) {
            common = ferry_common_divisor(pitch, common);
            moduli[count++] = pitch;
            moduli[count++] = common;
        }
    }
    qsort(moduli, count, sizeof *moduli, compare_sizes);
    choice so_far = {.pairs = all_pairs * 7 / 8};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || moduli[i] != moduli[i - 1]) {
            try_modulus(&so_far, &taken, moduli[i]);
        }
    }
    *chosen = so_far.best;
    return so_far.pairs < all_pairs * 7 / 8;
}

/* Fills `sides`, which has room for twice the group. Returns whether the cut parts enough pairs. */
static bool divide(group halves[2], ferry_side *sides, group in, cut by) {
    halves[0] = (group){sides, 0, 0};
    halves[1] = (group){sides + in.count, 0, 0};
    for (const ferry_side *side = in.sides; side < in.sides + in.count; side++) {
        const arc own = arc_of(side, by.modulus);
        for (size_t half = 0; half < 2; half++) {
            if (reaches(own, by, half)) {
                sides[(half * in.count) + halves[half].count++] = *side;
                halves[half].written += side->written;
            }
        }
    }
    return (halves[0].count * halves[0].written) + (halves[1].count * halves[1].written) <
           in.count * in.written / 32 * 31;
}

/* NOLINTNEXTLINE(misc-no-recursion): its depth is bounded */
static finding search(ferry_side pair[2], group in, size_t depth) {
    /* A sweep that has failed once is not tried again until the group is small. */
    bool is_small = in.written <= (size_t)2 * steps_for_each_side;
    finding found = in.written == 0 ? none : undecided;
    if (found == undecided && (depth == 0 || is_small)) {
        found = sweep(pair, in, in.count * (is_small ? 2 * in.written : steps_for_each_side));
    }
    if (found != undecided) {
        return found;
    }
    cut by;
    ferry_side *sides = depth < most_depth && choose_cut(&by, in)
                            ? reallocarray(NULL, in.count, 2 * sizeof *sides)
                            : NULL;
    group halves[2];
    if (sides != NULL && divide(halves, sides, in, by)) {
        found = search(pair, halves[0], depth + 1);
        found = found == none ? search(pair, halves[1], depth + 1) : found;
    }
    free(sides);
    return found != undecided ? found : sweep_runs(pair, in);
}

bool ferry_find_conflict(ferry_side pair[2], ferry_side *sides, size_t count) {
    qsort(sides, count, sizeof *sides, compare_starts);
    group all = {sides, count, 0};
    for (size_t i = 0; i < count; i++) {
        all.written += sides[i].written;
    }
    return search(pair, all, 0) == conflict;
}
