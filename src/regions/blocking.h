/* Runs one of the program's regions on a stream, and waits for it. */
#ifndef FERRY_REGIONS_BLOCKING_H
#define FERRY_REGIONS_BLOCKING_H

#include "base/libomp.h"
#include "regions/catalogue.h"

/* Returns NULL once it has run, or else why it is left to libomptarget, with nothing done. */
const char *ferry_run_region(const ferry_program_region *region, const omp_location *location,
                             const ferry_kernel_arguments *arguments);

#endif
