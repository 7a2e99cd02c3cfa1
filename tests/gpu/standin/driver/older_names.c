/* libomptarget takes these by their first names, which cuda.h may give to later versions. */
#include <cuda.h>

#define OLDER_NAME(name, parameters, arguments)                                                    \
    CUresult older_##name parameters __asm__(#name);                                               \
    CUresult older_##name parameters {                                                             \
        return name arguments;                                                                     \
    }

OLDER_NAME(cuEventDestroy, (CUevent event), (event))
#ifdef cuEventElapsedTime
OLDER_NAME(cuEventElapsedTime, (float *time, CUevent start, CUevent end), (time, start, end))
#endif
#ifdef cuDeviceGetUuid
OLDER_NAME(cuDeviceGetUuid, (CUuuid * uuid, CUdevice device), (uuid, device))
#endif
