/* How a kernel fails its queue, for input that only it can find to be bad. The kernel must still
 * keep within its arrays and come to an end. */
#ifndef FERRY_DETAIL_ALGO_COMMON_KERNEL_ERROR_H
#define FERRY_DETAIL_ALGO_COMMON_KERNEL_ERROR_H

#include <ferry/detail/algo/common/support.h>

/* An earlier kernel error stays, since a later one may only follow from it. The word is host
 * memory, so an item that finds many faults should raise it once. */
FERRY_DETAIL_INLINE void ferry_detail_raise(ferry_detail_kernel_error kernel_error) {
    if (ferry_detail_peek_word(kernel_error.address) == 0) {
        ferry_detail_post_word(kernel_error.address, kernel_error.word);
        uintptr_t stop_flag =
            ferry_detail_peek_word(kernel_error.address + sizeof kernel_error.word);
        if (stop_flag != 0) {
            ferry_detail_post_word(stop_flag, kernel_error.call);
        }
    }
}

/* The kernel error for a count on the device, which costs nothing if there is none. */
FERRY_DETAIL_GENERATED ferry_detail_kernel_error
ferry_detail_builder_count_error(ferry_detail_builder *builder, const size_t *count) {
    ferry_detail_kernel_error none = {0, 0, 0};
    return count == NULL
               ? none
               : ferry_detail_builder_kernel_error(builder, FERRY_ERR_BOUNDS,
                                                   "*options.count is more than n; pass the "
                                                   "capacity of the arrays as n");
}

/* One item of a call does this. */
FERRY_DETAIL_INLINE void ferry_detail_check_counted(size_t n, const size_t *count,
                                                    ferry_detail_kernel_error kernel_error) {
    if (count != NULL && *count > n) {
        ferry_detail_raise(kernel_error);
    }
}

#endif
