/* Each macro that CMakeLists.txt defines picks a mistake. */
#include <ferry/ferry.h>

#ifdef OWNING_ARGUMENT
struct owner {
    double *values;
    ~owner();
};
static inline void clear(ferry_item it, owner array) {
    array.values[ferry_global_id(it, 0)] = 0;
}
FERRY_KERNEL(clear, owner);
#endif

#ifdef OTHER_ELEMENT
ferry_status sort(ferry_queue *queue, long double *keys) {
    return ferry_sort(queue, keys, keys, 1);
}
#endif

#ifdef EXACT_INTEGERS
ferry_status sum(ferry_queue *queue, double *out, const int *in) {
    return ferry_sum_exact(queue, out, in, 1);
}
#endif
