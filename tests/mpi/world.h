/* The ranks of a test, and ways to make MPI behave as it would on a larger or worse machine. */
#ifndef TEST_MPI_WORLD_H
#define TEST_MPI_WORLD_H

#include "support/test.h"

#include <ferry/mpi.h>

/* The first of these calls starts MPI. */
MPI_Comm world(void);
int world_rank(void);
int world_size(void);

bool is_last_rank(void);

/* Skips the test on fewer ranks. */
#define needs_ranks(count)                                                                         \
    if (world_size() < (count))                                                                    \
    skip()

/* Until the end of the test, MPI says that each `ranks` consecutive ranks have a node of their own.
 */
void pretend_nodes_of(int ranks);

/* The next MPI_Isend() of this rank returns an error. */
void fail_next_send(void);

/* What this rank's MPI_Isend() was last given, other than for an empty message; then NULL. */
const void *take_last_sent(void);

/* Sets an environment variable until the end of the test. */
void set_variable(const char *name, const char *value);

#endif
