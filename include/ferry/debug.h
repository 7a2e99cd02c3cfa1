/** @file
 * Labels, named ranges, and the calls that go with the checking mode, `FERRY_CHECK=1`.
 *
 * All may be called with that mode off, and none blocks.
 */
#ifndef FERRY_DEBUG_H
#define FERRY_DEBUG_H

#include <ferry/queue.h>

/** Names @p queue in findings and in the timeline. The first 47 bytes of @p label are copied.
 *
 * Fails with FERRY_ERR_ARGUMENT for a NULL.
 */
FERRY_DETAIL_API ferry_status ferry_queue_set_label(ferry_queue *queue, const char *label);

/** Names the allocation that holds @p pointer in messages, like ferry_queue_set_label().
 *
 * Pageable memory has no allocation, and its label is dropped. Fails with FERRY_ERR_ARGUMENT for a
 * NULL, and for freed memory.
 */
FERRY_DETAIL_API ferry_status ferry_pointer_set_label(const void *pointer, const char *label);

/** Opens a range of this thread's time, for `FERRY_TRACE` and NVIDIA's profilers.
 *
 * Ranges nest. The first 159 bytes of @p name are copied. A range holds the time of the calls in
 * it, and not that of the work which they enqueue, so wait before you close it to time that.
 *
 * Fails with FERRY_ERR_ARGUMENT for a NULL.
 */
FERRY_DETAIL_API ferry_status ferry_trace_push(const char *name);

/** Closes this thread's innermost range. Fails with FERRY_ERR_ARGUMENT if it has none. */
FERRY_DETAIL_API ferry_status ferry_trace_pop(void);

/** Says that kernels share the allocation that holds @p pointer safely with other queues.
 *
 * They keep to separate parts of it, or use atomics. It also covers the indexed side of gathers and
 * scatters. Races between copies and other algorithms, whose ranges are known, and with its free,
 * are still found. Fails like ferry_pointer_set_label().
 */
FERRY_DETAIL_API ferry_status ferry_pointer_allow_sharing(const void *pointer);

/** Whether the checking mode is on. */
FERRY_DETAIL_API bool ferry_checking_is_on(void);

/** Fails with FERRY_ERR_LEAK if an allocation, a buffer's memory or a pinned array is still live.
 *
 * The message counts them and names the oldest. The checking mode makes this call at exit.
 */
FERRY_DETAIL_API ferry_status ferry_check_leaks(void);

#endif
