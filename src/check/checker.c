#include "queue/checker.h"

#include "check/accesses.h"
#include "check/free.h"
#include "check/guard.h"
#include "check/leaks.h"
#include "check/order.h"

const struct ferry_checker ferry_checker = {
    .open_queue = ferry_queue_order_open,
    .name_queue = ferry_queue_order_name,
    .close_queue = ferry_queue_order_close,
    .record_commands = ferry_order_record,
    .read_clock = ferry_clock_read,
    .follow_clock = ferry_queue_order_follow,
    .read_clock_now = ferry_clock_read_now,
    .finish_clock = ferry_finish_clock,
    .clear_clock = ferry_clear_clock,
    .note_range = ferry_add_range,
    .note_indexed = ferry_note_indexed,
    .note_pointer = ferry_note_pointer,
    .note_end = ferry_note_end,
    .forget_accesses = ferry_forget_accesses,
    .submit = ferry_submit_checked,
    .note_free = ferry_check_note_free,
    .note_allocation = ferry_check_note_allocation,
    .free = ferry_free_checked,
    .check_end = ferry_check_end,
    .write_guards = ferry_write_guards,
    .poison = ferry_poison,
    .watch_for_leaks = ferry_watch_for_leaks,
};
