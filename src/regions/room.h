/* Makes a GPU's pool give way to what libomptarget is about to map. */
#ifndef FERRY_REGIONS_ROOM_H
#define FERRY_REGIONS_ROOM_H

#include "regions/maps.h"

#include <ferry/device.h>

/* The GPU that has OpenMP's `number`, if its pool has anything to give. */
const ferry_device *ferry_caching_gpu(int number);

void ferry_before_mapping(int number, ferry_map_list list);

#endif
