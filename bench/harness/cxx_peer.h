// Helpers for peers that are written in C++.
#ifndef BENCH_CXX_PEER_H
#define BENCH_CXX_PEER_H

#include "bench.h"

template <typename Problem> const Problem &bench_problem(const bench_call *call) {
    return *static_cast<const Problem *>(call->problem);
}

// An object that the first run, which is not timed, constructs, and that lasts until the last.
template <typename State, typename... Arguments>
State &bench_state(bench_call *call, const Arguments &...arguments) {
    if (call->scratch == nullptr) {
        call->scratch = new State(arguments...);
        call->release = [](void *kept) { delete static_cast<State *>(kept); };
    }
    return *static_cast<State *>(call->scratch);
}

#endif
