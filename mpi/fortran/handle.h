/* Communicators that come from Fortran. */
#ifndef FERRY_MPI_FORTRAN_HANDLE_H
#define FERRY_MPI_FORTRAN_HANDLE_H

#include "call.h"
#include "comm.h"

/* Fails like ferry_mpi_check_comm(), and for what is no communicator. */
ferry_status ferry_fortran_comm(MPI_Comm *comm, const char *call, ferry_descriptor handle);

#endif
