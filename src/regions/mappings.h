/* What Ferry knows of OpenMP's mappings: their twins, which libomptarget is slow to tell, and their
 * reference counts, which it keeps to itself. Ferry counts along while the constructs are simple,
 * and otherwise forgets the mapping. So all that it knows of are present.
 *
 * A twin is *hidden* until the program may have learnt its address. Till then only OpenMP's
 * constructs can reach it. */
#ifndef FERRY_REGIONS_MAPPINGS_H
#define FERRY_REGIONS_MAPPINGS_H

#include "regions/maps.h"

/* After a construct has mapped its list. `added` are the entries that were not present before. */
void ferry_count_entering(int number, const ferry_map_list *list, void *const *bases,
                          ferry_entry_set added);

/* Before a construct unmaps its list. Returns the entries that are sure to give up their mapping's
 * last reference. */
ferry_entry_set ferry_count_leaving(int number, const ferry_map_list *list, void *const *bases);

/* For a construct that is not counted, and may unmap. */
void ferry_forget_mappings(int number, const ferry_map_list *list, void *const *bases);

/* After omp_target_associate_ptr(), and before omp_target_disassociate_ptr(). */
void ferry_note_association(int number, const void *host, char *twin, size_t bytes);
void ferry_forget_association(int number, const void *host);

/* The twins that a list names, but for those of its entries `kept`, are no longer hidden. */
void ferry_reveal_twins(int number, const ferry_map_list *list, ferry_entry_set kept);
void ferry_reveal_twin(int number, const void *host);

typedef struct ferry_known_twins {
    ferry_entry_set found, hidden;
    char *addresses[ferry_most_entries]; /* of those that were found */
} ferry_known_twins;

/* Finds the plain entries that lie within a known mapping. Until the second call, no mapping ends
 * and no twin is revealed. */
void ferry_hold_mappings(ferry_known_twins *known, int number, const ferry_map_list *list);
void ferry_release_mappings(void);

/* It is never 0, and stays the same for as long as every mapping that was found is still there. */
uint64_t ferry_mappings_version(void);

#endif
