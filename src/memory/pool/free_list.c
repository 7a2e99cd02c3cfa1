#include "memory/pool/free_list.h"

/* Each doubling of size has eight classes. */
static size_t class_of(size_t capacity) {
    size_t shift = ferry_magnitude_of(capacity) - 3;
    return (8 * shift) + ((capacity >> shift) - 8);
}

static size_t key_of(ferry_block_kind kind, size_t class) {
    return (class * ferry_block_kinds) + kind;
}

/* The link to the newest block of a class and kind, or to NULL. */
static ferry_block **link_to_class(ferry_free_list *free_list, size_t key) {
    ferry_block **link = &free_list->by_size[key % ferry_free_list_buckets];
    while (*link != NULL && (*link)->size_class != key) {
        link = &(*link)->next_class;
    }
    return link;
}

static size_t key_for(const ferry_block *block) {
    if (ferry_block_is_whole(block)) {
        /* One that was not rounded goes where a request of its size will look. */
        return key_of(ferry_whole_block, class_of(ferry_rounded_capacity(block->capacity)));
    }
    return key_of(block->reservation->is_for_small ? ferry_small_part : ferry_large_part,
                  class_of(block->capacity));
}

void ferry_free_list_offer(ferry_block *block) {
    if (block->size_class == 0) {
        block->size_class = (uint16_t)key_for(block);
    }
    size_t class = block->size_class / ferry_block_kinds;
    uint64_t *stocked = block->free_list->stocked[block->size_class % ferry_block_kinds];
    stocked[class / 64] |= UINT64_C(1) << class % 64;
    ferry_block **link = link_to_class(block->free_list, block->size_class);
    block->newer = block->next_class = NULL;
    block->older = *link;
    if (block->older != NULL) {
        block->older->newer = block;
        block->next_class = block->older->next_class;
    }
    *link = block;
}

void ferry_free_list_withhold(ferry_block *block) {
    if (block->older != NULL) {
        block->older->newer = block->newer;
        block->older->next_class = block->next_class;
    }
    if (block->newer != NULL) {
        block->newer->older = block->older;
    } else {
        *link_to_class(block->free_list, block->size_class) =
            block->older != NULL ? block->older : block->next_class;
    }
}

void ferry_free_list_add(ferry_free_list *free_list, ferry_block *block, bool on_offer) {
    TAILQ_INSERT_TAIL(&free_list->by_age, block, by_age);
    block->free_list = free_list;
    block->is_joined = false;
    block->is_on_offer = on_offer && !block->region.is_guarded;
    if (block->is_on_offer) {
        ferry_free_list_offer(block);
    }
}

void ferry_free_list_add_rest(ferry_block *block, ferry_block *rest) {
    TAILQ_INSERT_AFTER(&block->free_list->by_age, block, rest, by_age);
    rest->free_list = block->free_list;
    rest->number = block->number;
    rest->position = block->position;
    rest->is_joined = block->is_joined;
    rest->is_on_offer = true;
    ferry_free_list_offer(rest);
}

void ferry_free_list_remove(ferry_block *block) {
    TAILQ_REMOVE(&block->free_list->by_age, block, by_age);
    if (block->is_on_offer) {
        ferry_free_list_withhold(block);
    }
    block->free_list = NULL;
}

/* Any number of parts may be in the right class and not fit, so only the newest are tried. Whole
 * blocks like that are large or were not rounded, and those are few. */
static ferry_block *first_between(ferry_block *block, ferry_block_kind kind, size_t least,
                                  size_t most) {
    enum { most_parts_tried = 16 };
    for (size_t tried = 0; block != NULL && (kind == ferry_whole_block || tried < most_parts_tried);
         block = block->older, tried++) {
        if (block->capacity >= least && block->capacity <= most) {
            return block;
        }
    }
    return NULL;
}

static size_t largest_match(size_t bytes, size_t rounded) {
    return bytes + (bytes / 8) > rounded ? bytes + (bytes / 8) : rounded;
}

size_t ferry_largest_match(size_t bytes) {
    return largest_match(bytes, ferry_rounded_capacity(bytes));
}

static ferry_block *match_in(ferry_free_list *free_list, ferry_block_kind kind, size_t class,
                             size_t least, size_t most) {
    return first_between(*link_to_class(free_list, key_of(kind, class)), kind, least, most);
}

ferry_block *ferry_free_list_match(ferry_free_list *free_list, size_t bytes, bool wholes_only) {
    if (TAILQ_EMPTY(&free_list->by_age)) {
        return NULL;
    }
    size_t rounded = ferry_rounded_capacity(bytes);
    size_t most = largest_match(bytes, rounded);
    ferry_block *block = NULL;
    for (size_t each = class_of(rounded), last = class_of(most); block == NULL && each <= last;
         each++) {
        /* A part comes first, which leaves a whole block free to go back to the system. */
        block =
            wholes_only ? NULL : match_in(free_list, ferry_part_for(rounded), each, bytes, most);
        block = block != NULL ? block : match_in(free_list, ferry_whole_block, each, bytes, most);
    }
    return block;
}

ferry_block *ferry_free_list_fit(ferry_free_list *free_list, ferry_block_kind kind, size_t least,
                                 size_t most) {
    if (most < least) {
        return NULL;
    }
    uint64_t *stocked = free_list->stocked[kind];
    for (size_t each = class_of(least), last = class_of(most); each <= last;) {
        uint64_t ahead = stocked[each / 64] >> each % 64;
        if ((ahead & 1) == 0) {
            each += ahead != 0 ? (size_t)__builtin_ctzll(ahead) : 64 - (each % 64);
            continue;
        }
        ferry_block *newest = *link_to_class(free_list, key_of(kind, each));
        ferry_block *block = first_between(newest, kind, least, most);
        if (block != NULL) {
            return block;
        }
        stocked[each / 64] &= ~((uint64_t)(newest == NULL) << each % 64);
        each++;
    }
    return NULL;
}
