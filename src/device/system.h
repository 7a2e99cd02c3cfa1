/* What Linux says about the host. */
#ifndef FERRY_DEVICE_SYSTEM_H
#define FERRY_DEVICE_SYSTEM_H

#include <stddef.h>

void ferry_system_model(char *model, size_t capacity);
size_t ferry_system_memory_total(void);
size_t ferry_system_memory_free(void);

#endif
