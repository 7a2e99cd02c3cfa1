/* The steps of a fill. */
#ifndef FERRY_COPY_FILL_H
#define FERRY_COPY_FILL_H

#include "copy/steps.h"

void ferry_add_fill(ferry_steps *steps, const ferry_transfer *fill);

#endif
