/* The pinned memory that staged copies borrow. It is shared by all queues, and never freed. */
#ifndef FERRY_COPY_STAGING_H
#define FERRY_COPY_STAGING_H

/* Lends a ring of ferry_staging_bytes, and waits if all that there may be are lent. Returns
 * NULL, which is no failure, if there are none and none can be allocated. */
char *ferry_staging_borrow(void);
void ferry_staging_give_back(char *memory);

#endif
