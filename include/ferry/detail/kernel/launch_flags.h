/* What a GPU kernel is told of its launch beside the grid. The link plugin reads this too. */
#ifndef FERRY_DETAIL_KERNEL_LAUNCH_FLAGS_H
#define FERRY_DETAIL_KERNEL_LAUNCH_FLAGS_H

/* A test of bit 0 would take one more instruction. */
enum {
    ferry_detail_may_stop = 2, /* the far grid has a stop flag to look at */
    ferry_detail_is_small = 4, /* it may let the next kernel start at once */
    ferry_detail_is_large = 8  /* it does not start early, so it need not wait */
};

/* An early start saves a microsecond or two, and costs about as much for each 65,536 groups. */
enum { ferry_detail_most_small_groups = 1024, ferry_detail_least_large_groups = 65536 };

/* Assembly that does nothing, through which the flags pass, so that the plugin can find them. */
#define FERRY_DETAIL_FLAGS_MARK "// flags"

#endif
