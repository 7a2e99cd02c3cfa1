/* gdb inside a group kernel. The build gives this file debugging information. */
#include "command.h"
#include "shapes.h"

#include <sys/wait.h>

__attribute__((noinline)) static void stop_here(volatile unsigned *out, unsigned rank) {
    *out = rank;
}

static inline void debugged(ferry_item it, unsigned *out) {
    ferry_barrier(it);
    if (ferry_local_rank(it) == 37) {
        stop_here(out, ferry_local_rank(it));
    }
    ferry_barrier(it);
}
FERRY_GROUP_KERNEL(debugged, unsigned *);

CHILD_PROGRAM(runs_a_kernel) {
    ferry_queue *queue = default_queue();
    unsigned *out = device_zeros(queue, sizeof *out);
    expect_ok(debugged_launch(queue, groups_of(64, 1), out));
    expect_elements(queue, out, unsigned, 37);
}

TEST_ON(ON_HOST, a_backtrace_runs_from_a_breakpoint_to_the_start_of_the_item) {
    enum { COMMAND_NOT_FOUND = 127 };
    outcome ended = run_wrapped(device,
                                "gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break "
                                "stop_here' -ex run -ex backtrace --args",
                                &runs_a_kernel);
    if (WIFEXITED(ended.status) && WEXITSTATUS(ended.status) == COMMAND_NOT_FOUND) {
        skip();
    }
    expect_printed(ended, "#0  stop_here (");
    expect_printed(ended, " debugged (");
    expect_printed(ended, "debugger.c:");
    expect_printed(ended, " in make_fcontext ");
    assert_null(strstr(ended.output, "corrupt stack"));
}
