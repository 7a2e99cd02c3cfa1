/* From LLVM 22 on, Clang follows each section through a pointer with an entry that attaches that
 * pointer. Most such pointers are locals that the device does not have, so the entry does nothing.
 */
#ifndef FERRY_REGIONS_ATTACHMENTS_H
#define FERRY_REGIONS_ATTACHMENTS_H

#include "regions/maps.h"

/* Returns the list's types, or a copy in `room` in which such idle entries are literals. `number`
 * is -1 for the default device. */
const int64_t *ferry_without_idle_attachments(int64_t room[ferry_most_entries], int number,
                                              void *const *bases, ferry_map_list list);

#endif
