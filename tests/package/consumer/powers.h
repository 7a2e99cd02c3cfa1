/* Each is a build of powers.c. It prints a line for each device, and says whether all are right. */
#ifndef CONSUMER_POWERS_H
#define CONSUMER_POWERS_H

#include <stdbool.h>

bool check_squares(void);
bool check_cubes(void);

#endif
