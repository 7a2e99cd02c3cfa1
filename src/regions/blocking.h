/* Runs one of the program's regions on a stream. */
#ifndef FERRY_REGIONS_BLOCKING_H
#define FERRY_REGIONS_BLOCKING_H

#include "base/libomp.h"
#include "regions/catalogue.h"

/* Returns NULL once it has run, or else why it is left to libomptarget, with nothing done.
 * Unless it `must_end`, it may be left running. */
const char *ferry_run_region(const ferry_program_region *region, const omp_location *location,
                             const ferry_kernel_arguments *arguments, bool must_end);

#endif
