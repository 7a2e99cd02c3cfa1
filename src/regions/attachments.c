#include "regions/attachments.h"

#include "regions/libomptarget.h"

#include <string.h>

static bool may_map(const ferry_map_list *list, const void *pointer) {
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        found |= ferry_has_mapper(list, i) ||
                 (ferry_maps_bytes(list, i) && ferry_entry_holds(list, i, pointer));
    }
    return found;
}

const int64_t *ferry_without_idle_attachments(int64_t room[ferry_most_entries], int number,
                                              void *const *bases, ferry_map_list list) {
    const int64_t *types = list.types;
    for (size_t i = 0; __clang_major__ >= 22 && list.count <= ferry_most_entries && i < list.count;
         i++) {
        if ((list.types[i] & (attaches | is_private)) != attaches || may_map(&list, bases[i])) {
            continue;
        }
        if (ferry_look_up(bases[i], number) == NULL) {
            types = types == room ? room : memcpy(room, types, list.count * sizeof *types);
            room[i] = is_literal;
        }
    }
    return types;
}
