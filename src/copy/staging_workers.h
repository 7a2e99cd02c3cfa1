/* Threads that help with staged copies. The team of CPU kernels would not do: a copy to a GPU must
 * not wait for another queue's kernel, nor hold one up. */
#ifndef FERRY_COPY_STAGING_WORKERS_H
#define FERRY_COPY_STAGING_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

typedef void ferry_staging_work(void *argument, bool leads);

/* Calls `work` on this thread, which leads, and on up to `threads` - 1 helpers that are free and
 * wake before that call has ended. Returns when all have. `threads` is 1 to
 * ferry_staging_threads. */
void ferry_share_staging(ferry_staging_work *work, void *argument, size_t threads);

#endif
