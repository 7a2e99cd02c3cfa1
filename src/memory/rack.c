#include "memory/rack.h"

/* Each doubling of size has eight classes. */
static size_t class_of(size_t capacity) {
    size_t shift = (size_t)(63 - __builtin_clzll(capacity)) - 3;
    return (8 * shift) + ((capacity >> shift) - 8);
}

void ferry_rack_add(ferry_rack *rack, ferry_block *block, bool on_offer) {
    TAILQ_INSERT_TAIL(&rack->by_age, block, by_age);
    block->is_on_offer = on_offer && !block->region.is_guarded;
    if (block->is_on_offer) {
        /* One that was not rounded goes where a request of its size will look. */
        size_t class = class_of(ferry_rounded_capacity(block->capacity));
        LIST_INSERT_HEAD(&rack->by_size[class], block, by_size);
    }
}

void ferry_rack_remove(ferry_rack *rack, ferry_block *block) {
    TAILQ_REMOVE(&rack->by_age, block, by_age);
    if (block->is_on_offer) {
        LIST_REMOVE(block, by_size);
    }
}

/* Only blocks that are large or were not rounded, which are few, may be listed and not fit. */
ferry_block *ferry_rack_take(ferry_rack *rack, size_t bytes) {
    size_t rounded = ferry_rounded_capacity(bytes);
    size_t most = bytes + (bytes / 8) > rounded ? bytes + (bytes / 8) : rounded;
    for (size_t each = class_of(rounded); each <= class_of(most); each++) {
        ferry_block *block = NULL;
        LIST_FOREACH(block, &rack->by_size[each], by_size) {
            if (block->capacity >= bytes && block->capacity <= most) {
                ferry_rack_remove(rack, block);
                return block;
            }
        }
    }
    return NULL;
}
