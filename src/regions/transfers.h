/* The program's data constructs, whose long copies Ferry makes by its own methods. */
#ifndef FERRY_REGIONS_TRANSFERS_H
#define FERRY_REGIONS_TRANSFERS_H

#include "regions/libomptarget.h"

/* Each does all that libomptarget's would. `number` is not -1. */
void ferry_enter_data(FERRY_DATA_PARAMETERS);
void ferry_exit_data(FERRY_DATA_PARAMETERS);
void ferry_update_data(FERRY_DATA_PARAMETERS);

#endif
