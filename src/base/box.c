/* Two boxes share a byte if an offset forwards from the first byte of one, and an offset backwards
 * from the last byte of the other, add up to the distance between those bytes. Such a sum is a
 * bounded multiple of each pitch, plus some slack for the places within the two runs. */
#include "base/box.h"

#include <stdint.h>

typedef struct term {
    size_t pitch, most; /* it adds 0 to `most` times the pitch */
} term;

typedef struct sum {
    term terms[4]; /* by falling pitch */
    size_t count;
    size_t slack; /* it adds anything up to this */
} sum;

static void add_term(sum *to, term added) {
    if (added.most == 0) {
        return;
    }
    size_t at = 0;
    while (at < to->count && to->terms[at].pitch > added.pitch) {
        at++;
    }
    if (at < to->count && to->terms[at].pitch == added.pitch) {
        to->terms[at].most += added.most;
        return;
    }
    for (size_t later = to->count++; later > at; later--) {
        to->terms[later] = to->terms[later - 1];
    }
    to->terms[at] = added;
}

/* A pitch that the slack bridges leaves no gaps, and so is just more slack. */
static void absorb_short_pitches(sum *in) {
    while (in->count > 0 && in->terms[in->count - 1].pitch <= in->slack + 1) {
        in->count--;
        in->slack += in->terms[in->count].pitch * in->terms[in->count].most;
    }
}

size_t ferry_common_divisor(size_t a, size_t b) {
    while (b != 0) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Whether the terms from `first` on can make `target`. Their greatest value is `reach`. */
/* NOLINTNEXTLINE(misc-no-recursion): it is four calls deep at most */
static bool can_make(const sum *of, size_t first, size_t target, size_t reach) {
    if (first == of->count) {
        return target <= reach;
    }
    term own = of->terms[first];
    size_t others = reach - (own.pitch * own.most);
    size_t times = target / own.pitch < own.most ? target / own.pitch : own.most;
    for (size_t left = target - (times * own.pitch); left <= others; left += own.pitch) {
        if (can_make(of, first + 1, left, others)) {
            return true;
        }
        if (times-- == 0) {
            break;
        }
    }
    return false;
}

bool ferry_boxes_share_a_byte(const ferry_byte_box *a, const ferry_byte_box *b) {
    uintptr_t a_last = (uintptr_t)a->begin + ferry_box_span(a) - 1;
    uintptr_t b_last = (uintptr_t)b->begin + ferry_box_span(b) - 1;
    if (a_last < (uintptr_t)b->begin || b_last < (uintptr_t)a->begin) {
        return false;
    }
    sum offsets = {.slack = (a->run - 1) + (b->run - 1)};
    for (size_t dim = 0; dim < 2; dim++) {
        add_term(&offsets, (term){a->pitch[dim], a->count[dim] - 1});
        add_term(&offsets, (term){b->pitch[dim], b->count[dim] - 1});
    }
    absorb_short_pitches(&offsets);

    /* Boxes that keep to different columns of a common pitch need no search. */
    size_t distance = b_last - (uintptr_t)a->begin;
    size_t divisor = 0;
    for (size_t i = 0; i < offsets.count; i++) {
        divisor = ferry_common_divisor(offsets.terms[i].pitch, divisor);
    }
    if (divisor != 0 && distance % divisor > offsets.slack) {
        return false;
    }
    return can_make(&offsets, 0, distance, (ferry_box_span(a) - 1) + (ferry_box_span(b) - 1));
}
