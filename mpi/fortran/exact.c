/* Exact sums and dot products of Fortran arrays, over all ranks. */
#include "combine.h"
#include "handle.h"

/* `y` is NULL for a sum. */
static ferry_status reduce(const char *name, ferry_queue *queue, ferry_descriptor handle,
                           ferry_descriptor out, ferry_descriptor x, ferry_descriptor y) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin(name, queue);
    MPI_Comm comm = MPI_COMM_NULL;
    if (ferry_fortran_comm(&comm, name, handle) != FERRY_OK) {
        return ferry_failed_status();
    }
    ferry_fortran_array left = ferry_fortran_numbers(&call, y != NULL ? "x" : "in", x);
    const void *right = y != NULL ? ferry_fortran_like(&call, "y", y, left).data : NULL;
    ferry_fortran_array sum = ferry_fortran_numbers(&call, "out", out);
    ferry_fortran_need_count(&call, sum, 1, "for one result");
    bool is_narrow = left.type == ferry_detail_type_f32;
    if (!is_narrow && left.type != ferry_detail_type_f64) {
        ferry_fortran_refuse_type(&call, left, "real(4) or real(8)");
    }
    if (call.status != FERRY_OK) {
        return ferry_mpi_combine(name, comm, call.status, NULL, ferry_mpi_exact_sums(1));
    }
    if (y == NULL) {
        return is_narrow ? ferry_detail_mpi_sum_exact_f32(queue, comm, sum.data, sum.type,
                                                          left.data, left.count)
                         : ferry_detail_mpi_sum_exact_f64(queue, comm, sum.data, sum.type,
                                                          left.data, left.count);
    }
    return is_narrow ? ferry_detail_mpi_dot_exact_f32(queue, comm, sum.data, sum.type, left.data,
                                                      right, left.count)
                     : ferry_detail_mpi_dot_exact_f64(queue, comm, sum.data, sum.type, left.data,
                                                      right, left.count);
}

FERRY_FORTRAN_ENTRY(mpi_sum_exact, ferry_queue *queue, ferry_descriptor handle,
                    ferry_descriptor out, ferry_descriptor in) {
    return reduce("ferry_mpi_sum_exact", queue, handle, out, in, NULL);
}

FERRY_FORTRAN_ENTRY(mpi_dot_exact, ferry_queue *queue, ferry_descriptor handle,
                    ferry_descriptor out, ferry_descriptor x, ferry_descriptor y) {
    return reduce("ferry_mpi_dot_exact", queue, handle, out, x, y);
}
