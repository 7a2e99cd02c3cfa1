#include "memory/pool/carve.h"

#include "memory/pool/sizing.h"

/* They bound the time of a search across lists, which no index serves. */
enum { most_blocks_tried = 8, most_neighbours = 8 };

static void join(ferry_block *kept, ferry_block *neighbour) {
    ferry_block_join(kept, neighbour);
    kept->pool->split_bytes -= ferry_block_is_whole(kept) ? kept->reservation->capacity : 0;
}

static ferry_block *neighbour_in_list(const ferry_block *block) {
    if (block->after != NULL && block->after->free_list == block->free_list) {
        return block->after;
    }
    return block->before != NULL && block->before->free_list == block->free_list ? block->before
                                                                                 : NULL;
}

static void join_neighbours(ferry_block *block) {
    const bool is_pending = block->is_pending;
    ferry_free_list_withhold(block);
    ferry_set_pending(block, false);
    for (ferry_block *other = neighbour_in_list(block); other != NULL;
         other = neighbour_in_list(block)) {
        block->number = block->number > other->number ? block->number : other->number;
        block->position = block->position > other->position ? block->position : other->position;
        ferry_free_list_remove(other);
        ferry_set_pending(other, false);
        block->reservation->busy_blocks -= is_pending;
        join(block, other);
    }
    ferry_set_pending(block, is_pending);
    ferry_free_list_offer(block);
}

/* It starts with the newest, so that a joined block has the place of its latest free. */
bool ferry_join_new_blocks(ferry_free_list *free_list) {
    bool has_joined = false;
    for (ferry_block *block = TAILQ_LAST(&free_list->by_age, ferry_blocks_by_age);
         block != NULL && !block->is_joined;
         block = TAILQ_PREV(block, ferry_blocks_by_age, by_age)) {
        block->is_joined = true;
        if (block->is_on_offer && neighbour_in_list(block) != NULL) {
            join_neighbours(block);
            has_joined = true;
        }
    }
    return has_joined;
}

/* The rest stays in the block's list, so it is pending for as long as the block would have been. */
static bool split_off_rest(ferry_block *block, size_t span, size_t capacity) {
    const bool was_whole = ferry_block_is_whole(block);
    ferry_block *rest = ferry_block_split(block, span);
    if (rest == NULL) {
        return false;
    }
    if (was_whole) {
        block->reservation->is_for_small = ferry_is_small(capacity);
        block->pool->split_bytes += block->reservation->capacity;
    }
    ferry_free_list_add_rest(block, rest);
    ferry_set_pending(rest, block->is_pending);
    block->reservation->busy_blocks += block->is_pending;
    return true;
}

/* Makes one block of the neighbours from `first` to `last`, in which it ends. */
static ferry_block *carve_from(ferry_block *first, ferry_block *last, size_t capacity) {
    size_t span = (size_t)(first->region.begin + capacity - last->region.begin);
    if (ferry_block_can_split(last, span) && !split_off_rest(last, span, capacity)) {
        return NULL;
    }
    ferry_claim(first);
    for (const ferry_block *end = last->after; first->after != end;) {
        ferry_claim(first->after);
        first->reservation->busy_blocks--;
        join(first, first->after);
    }
    ferry_block_resize(first, capacity);
    return first;
}

ferry_block *ferry_carve(ferry_pool *pool, ferry_free_list *free_list, size_t capacity) {
    ferry_block *block =
        ferry_free_list_fit(free_list, ferry_part_for(capacity), capacity, SIZE_MAX);
    if (block == NULL) {
        block = ferry_free_list_fit(free_list, ferry_whole_block, capacity,
                                    ferry_largest_to_split(pool, capacity));
    }
    return block != NULL ? carve_from(block, block, capacity) : NULL;
}

static bool may_use(const ferry_block *block, const ferry_free_list *own) {
    return block != NULL && (block->free_list == own || block->free_list == &block->pool->idle);
}

static ferry_block *carve_around(ferry_block *block, size_t capacity) {
    const ferry_free_list *own = block->free_list;
    ferry_block *first = block;
    for (size_t step = 0; step < most_neighbours && may_use(first->before, own); step++) {
        first = first->before;
    }
    ferry_block *last = first;
    for (size_t step = 0; step <= (size_t)2 * most_neighbours && may_use(last, own); step++) {
        if ((size_t)(last->region.begin - first->region.begin) + ferry_block_span(last) >=
            capacity) {
            return carve_from(first, last, capacity);
        }
        last = last->after;
    }
    return NULL;
}

ferry_block *ferry_carve_across(ferry_pool *pool, ferry_free_list *own, size_t capacity) {
    ferry_block *block = TAILQ_LAST(&own->by_age, ferry_blocks_by_age);
    for (size_t tried = 0; block != NULL && tried < most_blocks_tried; tried++) {
        bool suits = block->pool == pool && !ferry_block_is_whole(block) &&
                     block->reservation->is_for_small == ferry_is_small(capacity);
        ferry_block *carved = suits ? carve_around(block, capacity) : NULL;
        if (carved != NULL) {
            return carved;
        }
        block = TAILQ_PREV(block, ferry_blocks_by_age, by_age);
    }
    return NULL;
}
