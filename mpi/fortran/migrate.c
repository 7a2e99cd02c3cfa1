/* Migration of Fortran arrays. A rank whose arguments are refused still tells the others. */
#include "column_list.h"
#include "combine.h"
#include "handle.h"

/* The outputs all have one length, which is the capacity. */
static ferry_fortran_array first_output(ferry_descriptor columns) {
    const ferry_column *first = columns->base_addr;
    return (ferry_fortran_array){.name = "that of columns(1)",
                                 .count = columns->dim[0].extent > 0 ? first->detail.out_count
                                                                     : SIZE_MAX};
}

FERRY_FORTRAN_ENTRY(mpi_migrate, ferry_queue *queue, ferry_descriptor handle,
                    ferry_descriptor count, ferry_descriptor columns, ferry_descriptor ranks) {
    FERRY_CALL_ON(queue);
    ferry_fortran_call call = ferry_fortran_begin("ferry_mpi_migrate", queue);
    MPI_Comm comm = MPI_COMM_NULL;
    if (ferry_fortran_comm(&comm, call.name, handle) != FERRY_OK) {
        return ferry_failed_status();
    }
    size_t *rows = ferry_fortran_count(&call, "count", count);
    ferry_fortran_array output = first_output(columns);
    ferry_fortran_column_list list = ferry_fortran_columns(&call, columns, output, true);
    ferry_fortran_array to = ferry_fortran_elements(&call, "ranks", ranks);
    if (to.type != ferry_detail_type_i32) {
        ferry_fortran_refuse_type(&call, to, "integer(4)");
    }
    if (call.status != FERRY_OK) {
        return ferry_mpi_agree(call.name, comm, call.status);
    }
    return ferry_fortran_finish(&call,
                                ferry_mpi_migrate(queue, comm, rows, list.columns, list.count,
                                                  to.data, to.count, output.count));
}
