/* Lets a queue's target construct go on its stream, in place of a worker.
 *
 * The task's routine works out the launch, so it is called with launches intercepted. But Clang
 * makes a task of the same kind for a false `if` clause, whose routine does the work itself. So a
 * worker runs each routine the first time, and Ferry notes what it did. */
#ifndef FERRY_CONSTRUCTS_ON_STREAM_H
#define FERRY_CONSTRUCTS_ON_STREAM_H

#include "base/libomp.h"
#include "queue/command.h"
#include "regions/queued.h"

/* `region` is NULL if the routine has ended without a launch that Ferry could take. Only the first
 * note of a routine counts. */
void ferry_note_routine(omp_task_routine *routine, const ferry_program_region *region,
                        const omp_location *location);

bool ferry_is_known_to_launch(omp_task_routine *routine);

/* Whether a construct should be tried on the queue's stream. A new routine is, since it may
 * be known by its turn. */
bool ferry_suits_stream(omp_task_routine *routine, const ferry_queue *queue, bool is_recorded);

/* All but the first member start as zeros. */
typedef struct ferry_stream_construct {
    size_t most_words;
    ferry_queued_region region;
    ferry_word_launch shape;
} ferry_stream_construct;

/* A command's `prepare`. It sets the launch's `words`, and names the command for the timeline. */
ferry_readiness ferry_prepare_construct(ferry_stream_construct *own, uint64_t *words,
                                        ferry_command *command, ferry_queue *queue, omp_task *task,
                                        int default_device);

#endif
