/* The guard against fork(), whose child has none of Ferry's threads and may find any lock held. */
#ifndef FERRY_BASE_PROCESS_H
#define FERRY_BASE_PROCESS_H

#include <ferry/status.h>

/* Fails in such a child. A public call makes this check before it takes a lock, which marks the
 * process as one that uses Ferry. */
ferry_status ferry_check_process(const char *call);
/* The same, for a call that cannot fail. */
bool ferry_is_forked(void);
/* Whether any call has made that check, here or before a fork. */
bool ferry_is_in_use(void);

/* Sets the test for a GPU, whose driver a child cannot use even if its parent never called
 * Ferry. */
void ferry_set_gpu_test(bool (*has_gpu)(void));

#endif
