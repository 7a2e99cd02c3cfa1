#ifndef FERRY_CHECK_LEAKS_H
#define FERRY_CHECK_LEAKS_H

/* Has this process list its leaks when it ends. */
void ferry_watch_for_leaks(void);

#endif
