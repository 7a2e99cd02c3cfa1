/* What each library offers. Its kernel and its target region each append its DIGIT to a cell. */
#ifndef TEST_PLUGINS_PLUGIN_H
#define TEST_PLUGINS_PLUGIN_H

#include <ferry/queue.h>

typedef struct plugin {
    ferry_queue *(*queue_of)(size_t device); /* NULL after the last device */
    uint32_t *(*make_cell)(ferry_queue *queue);
    void (*append_digit)(ferry_queue *queue, uint32_t *cell);
    uint32_t (*take_cell)(ferry_queue *queue, uint32_t *cell);
} plugin;

#endif
