/** @file
 * Graphs: work that is recorded once and replayed with one call.
 *
 *     ferry_graph_begin(queue);
 *     step_launch(queue, range, next, now);
 *     step_launch(queue, range, now, next);
 *     ferry_graph *two_steps = ferry_graph_end(queue);
 *     for (int i = 0; i < 500; i++) ferry_graph_replay(queue, two_steps);
 *
 * Kernels, algorithms, copies, fills and host functions can be recorded. Their arguments are
 * checked and taken when they are recorded; arrays are read and written at each replay. Waits,
 * events, clones, frees and replays cannot: while a queue records they fail with
 * FERRY_ERR_ARGUMENT, and the recording goes on. ferry_device_wait() covers the work from before
 * it. An allocation is made at once, and not at each replay. The steps share their scratch.
 */
#ifndef FERRY_GRAPH_H
#define FERRY_GRAPH_H

#include <ferry/queue.h>

/** Recorded work, for the queue that recorded it. */
typedef struct ferry_graph ferry_graph;

/** Makes @p queue record what any thread enqueues on it, and not run it. Earlier work goes on.
 *
 * Does not block. Fails with FERRY_ERR_ARGUMENT for NULL, or a queue that is recording already.
 */
FERRY_DETAIL_API ferry_status ferry_graph_begin(ferry_queue *queue);

/** Ends the recording, even if it fails, and returns it. It may be empty.
 *
 * Does not wait for the queue. Returns NULL with FERRY_ERR_ARGUMENT for NULL or a queue that is not
 * recording, or with FERRY_ERR_NO_MEMORY. If a call of this thread was refused during the
 * recording, and the thread has not looked at that, it returns NULL with that failure.
 */
FERRY_DETAIL_API ferry_graph *ferry_graph_end(ferry_queue *queue);

/** Enqueues all that @p graph holds. Does not block.
 *
 * Fails with FERRY_ERR_ARGUMENT for a NULL, for another queue than the one that recorded it, and if
 * memory that a recorded kernel, algorithm, copy or fill was given has since been freed or
 * unmapped. Pointers inside an array of structs are not seen.
 */
FERRY_DETAIL_API ferry_status ferry_graph_replay(ferry_queue *queue, ferry_graph *graph);

/** Gives up @p graph. Does not block, and is safe while replays are pending. Accepts NULL. */
FERRY_DETAIL_API void ferry_graph_destroy(ferry_graph *graph);

#endif
