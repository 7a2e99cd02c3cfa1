/* Functions that libomptarget looks up, and that no test makes it call. */

enum { NOT_SUPPORTED = 801 };

#define ABSENT(name)                                                                               \
    int name(void);                                                                                \
    int name(void) {                                                                               \
        return NOT_SUPPORTED;                                                                      \
    }

ABSENT(cuCtxGetDevice)
ABSENT(cuCtxSetLimit)
ABSENT(cuLaunchHostFunc)
ABSENT(cuMemAddressFree)
ABSENT(cuMemAddressReserve)
ABSENT(cuMemAllocAsync)
ABSENT(cuMemAllocManaged)
ABSENT(cuMemCreate)
ABSENT(cuMemFreeAsync)
ABSENT(cuMemMap)
ABSENT(cuMemPrefetchAsync)
ABSENT(cuMemRelease)
ABSENT(cuMemSetAccess)
ABSENT(cuMemUnmap)
ABSENT(cuMemcpyDtoH_v2)
ABSENT(cuMemcpyHtoD_v2)
ABSENT(cuMemsetD16Async)
ABSENT(cuMemsetD2D16Async)
ABSENT(cuMemsetD2D32Async)
ABSENT(cuMemsetD2D8Async)
ABSENT(cuOccupancyMaxActiveBlocksPerMultiprocessor)
ABSENT(cuOccupancyMaxPotentialBlockSize)
ABSENT(cuPointerGetAttribute)
ABSENT(cuStreamAddCallback)
