/* The names that users give to queues and allocations. */
#ifndef FERRY_BASE_LABEL_H
#define FERRY_BASE_LABEL_H

#include <stddef.h>

typedef struct ferry_label {
    char text[48];
} ferry_label;

/* Each takes as much of `text` as fits, in whole characters. A byte that is not UTF-8 becomes '?'.
 */
void ferry_copy_text(char *to, size_t capacity, const char *text);
ferry_label ferry_make_label(const char *text);

#endif
