/* The map clauses of a construct, as Clang passes them to libomptarget. */
#ifndef FERRY_REGIONS_MAPS_H
#define FERRY_REGIONS_MAPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bits of a map type. */
enum {
    to_device = 0x1,
    to_host = 0x2,
    always = 0x4,
    deletes = 0x8,
    through_pointer = 0x10,
    is_parameter = 0x20,
    returns_address = 0x40,
    is_private = 0x80,
    is_literal = 0x100,
    is_implicit = 0x200,
    must_be_present = 0x1000,
    is_held = 0x2000,
    attaches = 0x4000, /* it maps nothing; its base is a pointer, and it begins at the pointee */
    first_structural_bit = 44 /* a strided section, and then the struct that it is a member of */
};

typedef struct ferry_map_list {
    size_t count;
    void *const *begins;
    const int64_t *sizes, *types;
    void *const *mappers; /* may be NULL */
} ferry_map_list;

/* A set of a list's entries has a bit for each, so Ferry leaves longer lists alone. */
typedef uint64_t ferry_entry_set;
enum { ferry_most_entries = 64 };

static inline bool ferry_set_has(ferry_entry_set set, size_t entry) {
    return entry < ferry_most_entries && (set >> entry & 1) != 0;
}

#define FERRY_FOR_EACH_ENTRY(entry, set)                                                           \
    for (size_t entry = 0; entry < ferry_most_entries && (set) >> entry != 0; entry++)             \
        if (ferry_set_has(set, entry))

static inline bool ferry_has_mapper(const ferry_map_list *list, size_t entry) {
    return list->mappers != NULL && list->mappers[entry] != NULL;
}

/* Whether it is a range of bytes, with no pointer to attach and no struct around it. */
static inline bool ferry_is_plain_entry(const ferry_map_list *list, size_t entry) {
    return (list->types[entry] & (through_pointer | attaches)) == 0 &&
           (uint64_t)list->types[entry] >> first_structural_bit == 0 &&
           !ferry_has_mapper(list, entry);
}

/* Whether it lies in a struct, whose reference count is then its own. */
static inline bool ferry_is_member(int64_t type) {
    return (uint64_t)type >> first_structural_bit != 0 && (type & through_pointer) == 0;
}

/* Whether it is a firstprivate variable that does not fit in a parameter. */
static inline bool ferry_is_private_copy(int64_t type) {
    return (type & (is_private | is_literal)) == is_private;
}

/* Whether it can add a mapping or take one away. */
static inline bool ferry_maps_bytes(const ferry_map_list *list, size_t entry) {
    return (list->types[entry] & (is_literal | is_private | attaches)) == 0 &&
           list->sizes[entry] > 0;
}

/* The entries that give a kernel those of its parameters. */
static inline ferry_entry_set ferry_entries_for(const ferry_map_list *list, uint64_t parameters) {
    ferry_entry_set found = 0;
    for (size_t i = 0; parameters != 0 && i < list->count; i++) {
        if ((list->types[i] & is_parameter) != 0) {
            found |= (parameters & 1) << i;
            parameters >>= 1;
        }
    }
    return found;
}

static inline bool ferry_entry_holds(const ferry_map_list *list, size_t entry, const void *host) {
    return (uintptr_t)host - (uintptr_t)list->begins[entry] < (uint64_t)list->sizes[entry];
}

static inline bool ferry_entries_overlap(const ferry_map_list *a, size_t i, const ferry_map_list *b,
                                         size_t j) {
    return ferry_entry_holds(a, i, b->begins[j]) || ferry_entry_holds(b, j, a->begins[i]);
}

/* Whether a pointer lies between a plain entry and its base, both included. */
static inline bool ferry_entry_reaches(const ferry_map_list *list, size_t entry, const void *base,
                                       const void *pointer) {
    uintptr_t begin = (uintptr_t)list->begins[entry];
    uintptr_t at = (uintptr_t)pointer;
    return (at >= (uintptr_t)base && at < begin) || (at <= (uintptr_t)base && at >= begin) ||
           ferry_entry_holds(list, entry, pointer);
}

/* Whether no other entry of its list names any of its bytes, or points to it. Without `bases`,
 * which may be NULL, only the first counts. */
static inline bool ferry_stands_alone(const ferry_map_list *list, void *const *bases,
                                      size_t entry) {
    bool is_alone = true;
    for (size_t i = 0; i < list->count; i++) {
        if (i == entry || (list->types[i] & (is_literal | is_private)) != 0) {
            continue;
        }
        bool only_attaches = (list->types[i] & attaches) != 0;
        is_alone &= only_attaches || !ferry_entries_overlap(list, entry, list, i);
        if (bases != NULL) {
            is_alone &= (list->types[i] & (through_pointer | attaches)) == 0 ||
                        !ferry_entry_holds(list, entry, bases[i]);
            is_alone &= (list->sizes[i] > 0 && !only_attaches) ||
                        !ferry_entry_reaches(list, entry, bases[entry], list->begins[i]);
        }
    }
    return is_alone;
}

#endif
