// For peers that call oneDPL, which runs on oneTBB's threads.
#ifndef BENCH_ONEDPL_PEER_H
#define BENCH_ONEDPL_PEER_H

#include <oneapi/dpl/execution>

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/iterator>
#include <oneapi/dpl/numeric>

#include "cxx_peer.h"

// Calls `algorithm(policy)` with the policy of the call's variant.
template <typename Algorithm> void bench_with_policy(bench_call *call, Algorithm algorithm) {
    if (call->variant == 0) {
        call->variant_name = "par";
        algorithm(dpl::execution::par);
    } else {
        call->variant_name = "par_unseq";
        algorithm(dpl::execution::par_unseq);
    }
}

#endif
