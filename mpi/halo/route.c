/* Chooses what memory MPI is given. */
#include "base/settings.h"
#include "device/device.h"
#include "halo/plan.h"

#include <stdlib.h>
#include <string.h>

#if defined(OPEN_MPI) && __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif

static bool mpi_knows_cuda(void) {
    int knows = 0;
#if defined(OMPI_HAVE_MPI_EXT_CUDA)
    /* Before version 5, Open MPI answers for how it was built, even if CUDA is turned off. The
     * library that is loaded may be older than its header. */
    char version[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    (void)MPI_Get_library_version(version, &length);
    knows = strtol(version + strcspn(version, "0123456789"), NULL, 10) >= 5 &&
            MPIX_Query_cuda_support();
#elif defined(MPIX_GPU_SUPPORT_CUDA)
    (void)MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &knows);
#endif
    return knows != 0;
}

static bool mpi_takes_memory_of(const ferry_device *device) {
    return device->backend->has_cuda_pointers && mpi_knows_cuda();
}

static ferry_status read_variable(ferry_halo_route *route, const char *call) {
    static const char *const names[] = {[FERRY_HALO_AUTO] = "auto",
                                        [FERRY_HALO_PINNED] = "pinned",
                                        [FERRY_HALO_SHARED] = "shared",
                                        [FERRY_HALO_DEVICE] = "device"};
    const char *text = getenv("FERRY_HALO_ROUTE");
    char word[sizeof "shared"] = "";
    bool fits = text == NULL || ferry_normalise(word, sizeof word, text);
    for (unsigned each = 0; fits && each < sizeof names / sizeof *names; each++) {
        if (word[0] == '\0' || strcmp(word, names[each]) == 0) {
            *route = (ferry_halo_route)each;
            return FERRY_OK;
        }
    }
    return ferry_fail(FERRY_ERR_ARGUMENT, call,
                      "FERRY_HALO_ROUTE is \"%.80s\"; set it to auto, pinned, shared or device, or "
                      "unset it",
                      text);
}

ferry_status ferry_halo_choose_route(ferry_halo_route *route, const char *call,
                                     const ferry_device *device, ferry_halo_route asked) {
    if ((unsigned)asked > FERRY_HALO_DEVICE) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "options.route is %d; use FERRY_HALO_AUTO, FERRY_HALO_PINNED, "
                          "FERRY_HALO_SHARED or FERRY_HALO_DEVICE",
                          (int)asked);
    }
    if (read_variable(route, call) != FERRY_OK) {
        return ferry_failed_status();
    }
    *route = asked != FERRY_HALO_AUTO ? asked : *route;
    if (*route == FERRY_HALO_AUTO) {
        *route = mpi_takes_memory_of(device) ? FERRY_HALO_DEVICE : FERRY_HALO_SHARED;
    }
    return FERRY_OK;
}
