/* The schedules that Clang asks of OpenMP's device runtime, and support/region.c has. */
#ifndef FERRY_LINK_SCHEDULES_H
#define FERRY_LINK_SCHEDULES_H

enum {
    chunked = 33,
    unchunked = 34,
    dynamic = 35,
    guided = 36,
    at_run_time = 37,
    automatic = 38,
    simd_chunked = 45,
    teams_chunked = 91,
    teams_unchunked = 92,
    over_the_grid = 93, /* chunks go to the threads of all teams in turn */
    schedule_mask = 0xFF
};

/* A thread's state in a loop whose schedule is not static. */
enum { turns_bytes = 32 };

#endif
