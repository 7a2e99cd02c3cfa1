#ifndef __OPTIMIZE_SIZE__
#error "Another flag has overridden the target's -Os."
#endif

typedef int nothing;
