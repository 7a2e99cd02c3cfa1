/* The reference counts of long mappings, which libomptarget keeps to itself. Ferry counts along
 * while the constructs are simple, and otherwise forgets the mapping. */
#ifndef FERRY_REGIONS_REFERENCES_H
#define FERRY_REGIONS_REFERENCES_H

#include "regions/maps.h"

/* `added` are the entries that the construct is about to add to the device. */
void ferry_count_entering(int number, const ferry_map_list *list, void *const *bases,
                          ferry_entry_set added);

/* Returns the entries that are sure to give up their mapping's last reference. */
ferry_entry_set ferry_count_leaving(int number, const ferry_map_list *list, void *const *bases);

#endif
