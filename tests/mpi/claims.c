/* What an MPI says of its support for CUDA. */
#include "grid.h"

#ifdef OPEN_MPI
#include <dlfcn.h>
#include <stdio.h>

static const char *claimed_version;

/* These two take the place of Open MPI's own. */
int MPIX_Query_cuda_support(void);
int MPIX_Query_cuda_support(void) {
    int (*own)(void) = (int (*)(void))dlsym(RTLD_NEXT, "MPIX_Query_cuda_support");
    return claimed_version != NULL || own();
}

int MPI_Get_library_version(char *version, int *resultlen) {
    if (!claimed_version) {
        return PMPI_Get_library_version(version, resultlen);
    }
    *resultlen = snprintf(version, MPI_MAX_LIBRARY_VERSION_STRING, "Open MPI %s", claimed_version);
    return MPI_SUCCESS;
}

static bool takes_the_device_route(ferry_queue *queue, const char *version) {
    grid on = ring();
    claimed_version = version;
    ferry_halo *halo = plan_doubles(queue, &on, FERRY_HALO_AUTO);
    claimed_version = NULL;
    ferry_halo_route route = ferry_halo_get_route(halo);
    expect_ok(ferry_halo_destroy(queue, halo));
    return route == FERRY_HALO_DEVICE;
}
#endif

TEST_ON(ON_GPU, open_mpi_is_believed_only_from_version_5) {
#ifdef OPEN_MPI
    assert_false(takes_the_device_route(queue, "v4.1.6"));
    /* This MPI may well not take device memory, so no message must be sent. */
    bool is_cudas = strcmp(properties_of(device).backend, "cuda") == 0;
    assert_true(world_size() > 1 || takes_the_device_route(queue, "v5.0.3") == is_cudas);
#else
    skip();
#endif
}
