#include "handle.h"

#include <string.h>

ferry_status ferry_fortran_comm(MPI_Comm *comm, const char *call, ferry_descriptor handle) {
    /* A handle cannot be converted while MPI is not running. */
    if (ferry_mpi_check_comm(call, MPI_COMM_SELF) != FERRY_OK) {
        return ferry_failed_status();
    }
    /* The standard makes type(MPI_Comm) a struct of that one integer. */
    bool is_handle = handle->type == CFI_type_int32_t || handle->type == CFI_type_int64_t ||
                     handle->type == CFI_type_struct;
    if (!is_handle || handle->rank != 0 || handle->elem_len != sizeof(MPI_Fint) ||
        handle->base_addr == NULL) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "comm is of another type; pass an integer or a type(MPI_Comm)");
    }
    MPI_Fint number = 0;
    memcpy(&number, handle->base_addr, sizeof number);
    *comm = MPI_Comm_f2c(number);
    return ferry_mpi_check_comm(call, *comm);
}

/* The module declares it. */
FERRY_DETAIL_API ferry_device *ferry_fortran_mpi_device_find(ferry_descriptor handle,
                                                             const char *name);

ferry_device *ferry_fortran_mpi_device_find(ferry_descriptor handle, const char *name) {
    MPI_Comm comm = MPI_COMM_NULL;
    return ferry_fortran_comm(&comm, "ferry_mpi_device_find", handle) == FERRY_OK
               ? ferry_mpi_device_find(comm, name)
               : NULL;
}
