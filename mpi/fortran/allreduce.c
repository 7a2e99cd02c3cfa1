/* All-reduces and scans of Fortran arrays. A rank that is refused still tells the others. */
#include "combine.h"
#include "handle.h"

static const void *input(ferry_fortran_call *call, ferry_descriptor in, ferry_fortran_array out) {
    return in != NULL ? ferry_fortran_like(call, "in", in, out).data : out.data;
}

static ferry_status reduce(bool scans, ferry_queue *queue, ferry_descriptor handle,
                           ferry_descriptor out, ferry_descriptor in, ferry_op op) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call =
        ferry_fortran_begin(scans ? "ferry_mpi_scan_exclusive" : "ferry_mpi_allreduce", queue);
    MPI_Comm comm = MPI_COMM_NULL;
    if (ferry_fortran_comm(&comm, call.name, handle) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_fortran_array result = ferry_fortran_numbers(&call, "out", out);
    const void *values = input(&call, in, result);
    return call.status != FERRY_OK
               ? ferry_mpi_agree(call.name, comm, call.status)
               : (scans ? ferry_detail_mpi_scan_exclusive : ferry_detail_mpi_allreduce)(
                     queue, comm, result.data, result.type, values, result.count, op);
}

FERRY_FORTRAN_ENTRY(mpi_allreduce, ferry_queue *queue, ferry_descriptor handle,
                    ferry_descriptor out, ferry_descriptor in, ferry_op op) {
    return reduce(false, queue, handle, out, in, op);
}

FERRY_FORTRAN_ENTRY(mpi_scan_exclusive, ferry_queue *queue, ferry_descriptor handle,
                    ferry_descriptor out, ferry_descriptor in, ferry_op op) {
    return reduce(true, queue, handle, out, in, op);
}

FERRY_FORTRAN_ENTRY(mpi_allreduce_exact, ferry_queue *queue, ferry_descriptor handle,
                    ferry_descriptor out, ferry_descriptor in) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_mpi_allreduce_exact", queue);
    MPI_Comm comm = MPI_COMM_NULL;
    if (ferry_fortran_comm(&comm, call.name, handle) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_fortran_array result = ferry_fortran_elements(&call, "out", out);
    if (result.elem_size != sizeof(ferry_exact)) {
        ferry_fortran_refuse_type(&call, result, "type(ferry_exact)");
    }
    const void *values = input(&call, in, result);
    return call.status != FERRY_OK
               ? ferry_mpi_combine(call.name, comm, call.status, NULL, ferry_mpi_exact_sums(1))
               : ferry_mpi_allreduce_exact(queue, comm, result.data, values, result.count);
}
