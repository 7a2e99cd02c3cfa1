/* For kernels that cover a size with tiles, the last of which may overhang. */
#ifndef EXAMPLES_TILES_H
#define EXAMPLES_TILES_H

#include <stddef.h>

static inline size_t tiles_in(size_t size, unsigned tile) {
    return (size + tile - 1) / tile;
}

/* How much of what is `left` falls in the next tile. A GPU tests bounds faster in 32 bits. */
static inline unsigned within_tile(size_t left, unsigned tile) {
    return left < tile ? (unsigned)left : tile;
}

#endif
