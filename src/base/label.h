/* The names that users give to queues and allocations. */
#ifndef FERRY_BASE_LABEL_H
#define FERRY_BASE_LABEL_H

typedef struct ferry_label {
    char text[48];
} ferry_label;

/* As much of `text` as fits, in whole characters. A byte that is not UTF-8 becomes '?'. */
ferry_label ferry_make_label(const char *text);

#endif
