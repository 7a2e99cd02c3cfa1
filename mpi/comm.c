#include "comm.h"

#include "queue/queue.h"

ferry_status ferry_mpi_status(const char *call, const char *name, int code) {
    if (code == MPI_SUCCESS) {
        return FERRY_OK;
    }
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    (void)MPI_Error_string(code, text, &length);
    return ferry_fail(FERRY_ERR_MPI, call,
                      "%s returned error %d (%s); other ranks may be waiting, so call MPI_Abort()",
                      name, code, text);
}

ferry_status ferry_mpi_check_comm(const char *call, MPI_Comm comm) {
    if (ferry_queue_of_host_function() != NULL) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "a host function may run on a thread that MPI does not know; make this "
                          "call outside it");
    }
    int started = 0;
    int ended = 0;
    (void)MPI_Initialized(&started);
    (void)MPI_Finalized(&ended);
    if (!started || ended) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call, "MPI is not running; make this call %s",
                          ended ? "before MPI_Finalize()" : "after MPI_Init()");
    }
    if (comm == MPI_COMM_NULL) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "comm is MPI_COMM_NULL; make this call only on the ranks that are in it");
    }
    int is_inter = 0;
    ferry_status status = ferry_mpi_call(call, MPI_Comm_test_inter, comm, &is_inter);
    if (status == FERRY_OK && is_inter) {
        return ferry_fail(FERRY_ERR_ARGUMENT, call,
                          "comm is an intercommunicator; join it with MPI_Intercomm_merge()");
    }
    return status;
}

ferry_status ferry_mpi_find_seat(ferry_mpi_seat *seat, const char *call, MPI_Comm comm) {
    MPI_Comm node = MPI_COMM_NULL;
    ferry_status status = ferry_mpi_call(call, MPI_Comm_split_type, comm, MPI_COMM_TYPE_SHARED, 0,
                                         MPI_INFO_NULL, &node);
    if (status != FERRY_OK) {
        return status;
    }
    (void)MPI_Comm_rank(comm, &seat->node);
    (void)MPI_Comm_rank(node, &seat->place);
    status = ferry_mpi_call(call, MPI_Bcast, &seat->node, 1, MPI_INT, 0, node);
    (void)MPI_Comm_free(&node);
    return status;
}

ferry_status ferry_mpi_adopt(const char *call, ferry_status status) {
    return status == FERRY_OK ? status
                              : ferry_fail(status, call, "%s", ferry_thread_failure()->message);
}

void ferry_mpi_keep_first(ferry_failure *first, ferry_status status) {
    if (first->status == FERRY_OK && status != FERRY_OK) {
        *first = *ferry_thread_failure();
    }
}

ferry_status ferry_mpi_raise(const ferry_failure *first) {
    return first->status != FERRY_OK ? ferry_raise(first) : FERRY_OK;
}
