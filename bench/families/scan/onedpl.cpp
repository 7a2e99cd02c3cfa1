#include "onedpl_peer.h"
#include "scan.h"

void scan_onedpl(bench_call *call) {
    const auto &p = bench_problem<scan_problem>(call);
    const auto *values = static_cast<const uint32_t *>(p.in);
    auto *totals = static_cast<uint32_t *>(p.out);
    bench_with_policy(call, [&](auto policy) {
        if (p.algorithm == SCAN_BY_KEY) {
            dpl::inclusive_scan_by_segment(policy, p.keys, p.keys + p.n, values, totals);
        } else if (p.algorithm == REDUCE_BY_KEY) {
            auto ends =
                dpl::reduce_by_segment(policy, p.keys, p.keys + p.n, values, p.keys_out, totals);
            *p.runs = static_cast<size_t>(ends.second - totals);
        } else if (p.type == BENCH_F64) {
            const auto *in = static_cast<const double *>(p.in);
            dpl::inclusive_scan(policy, in, in + p.n, static_cast<double *>(p.out));
        } else {
            dpl::inclusive_scan(policy, values, values + p.n, totals);
        }
    });
}
