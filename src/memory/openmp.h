/* The memory that a program has had from OpenMP itself. It may do so before Ferry has looked for
 * devices, so this goes by OpenMP's numbers. If host memory has run out, nothing is noted. */
#ifndef FERRY_MEMORY_OPENMP_H
#define FERRY_MEMORY_OPENMP_H

#include "memory/registry/registry.h"

/* Whether the build has such devices, for which alone it is worth noting. */
enum { ferry_notes_openmp_memory = FERRY_DETAIL_HAVE_CPU_DEVICES || FERRY_DETAIL_HAVE_PLAIN_GPUS };

void ferry_note_openmp_allocation(int number, void *pointer, size_t bytes);
void ferry_note_openmp_free(void *pointer);

/* Notes the twin of the mapping that holds `host`, if there is one. */
void ferry_note_openmp_mapping(int number, const void *host);

/* Finds such memory of a device that has no driver to ask. */
bool ferry_find_openmp_memory(ferry_region *found, const void *pointer);

#endif
