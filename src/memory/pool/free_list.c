#include "memory/pool/free_list.h"

/* Each doubling of size has eight classes. */
static size_t class_of(size_t capacity) {
    size_t shift = ferry_magnitude_of(capacity) - 3;
    return (8 * shift) + ((capacity >> shift) - 8);
}

/* The link to the newest block of a class, or to NULL. */
static ferry_block **link_to_class(ferry_free_list *free_list, size_t class) {
    ferry_block **link = &free_list->by_size[class % ferry_free_list_buckets];
    while (*link != NULL && (*link)->size_class != class) {
        link = &(*link)->next_class;
    }
    return link;
}

void ferry_free_list_add(ferry_free_list *free_list, ferry_block *block, bool on_offer) {
    TAILQ_INSERT_TAIL(&free_list->by_age, block, by_age);
    block->is_on_offer = on_offer && !block->region.is_guarded;
    if (!block->is_on_offer) {
        return;
    }
    if (block->size_class == 0) {
        /* One that was not rounded goes where a request of its size will look. */
        block->size_class = (uint16_t)class_of(ferry_rounded_capacity(block->capacity));
    }
    ferry_block **link = link_to_class(free_list, block->size_class);
    block->newer = block->next_class = NULL;
    block->older = *link;
    if (block->older != NULL) {
        block->older->newer = block;
        block->next_class = block->older->next_class;
    }
    *link = block;
}

void ferry_free_list_remove(ferry_free_list *free_list, ferry_block *block) {
    TAILQ_REMOVE(&free_list->by_age, block, by_age);
    if (!block->is_on_offer) {
        return;
    }
    if (block->older != NULL) {
        block->older->newer = block->newer;
        block->older->next_class = block->next_class;
    }
    if (block->newer != NULL) {
        block->newer->older = block->older;
    } else {
        *link_to_class(free_list, block->size_class) =
            block->older != NULL ? block->older : block->next_class;
    }
}

/* Only blocks that are large or were not rounded, which are few, may be listed and not fit. */
ferry_block *ferry_free_list_take(ferry_free_list *free_list, size_t bytes) {
    size_t rounded = ferry_rounded_capacity(bytes);
    size_t most = bytes + (bytes / 8) > rounded ? bytes + (bytes / 8) : rounded;
    for (size_t each = class_of(rounded), last = class_of(most); each <= last; each++) {
        for (ferry_block *block = *link_to_class(free_list, each); block != NULL;
             block = block->older) {
            if (block->capacity >= bytes && block->capacity <= most) {
                ferry_free_list_remove(free_list, block);
                return block;
            }
        }
    }
    return NULL;
}
