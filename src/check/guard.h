/* The checking mode's guard zones around an allocation, and the poison inside it. All of it
 * blocks. */
#ifndef FERRY_CHECK_GUARD_H
#define FERRY_CHECK_GUARD_H

#include "memory/registry/registry.h"
#include "queue/checker.h"

/* Each is for a region that `is_guarded`. */
void ferry_write_guards(const ferry_region *region);
void ferry_poison(const ferry_region *region);

/* Gives the offset of the damaged byte that is nearest to the allocation, and mends the guards. */
bool ferry_find_damage(ptrdiff_t *offset, const ferry_region *region);

#endif
