/* What the back ends share for devices that are the processors of the host. */
#ifndef FERRY_BACKEND_CPU_H
#define FERRY_BACKEND_CPU_H

#include "backend/device.h"

void ferry_describe_cpu(ferry_device *device);

#endif
