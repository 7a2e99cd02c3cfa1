#include "indexed.h"
#include "onedpl_peer.h"

void indexed_onedpl(bench_call *call) {
    const auto &p = bench_problem<indexed_problem>(call);
    const uint32_t *in = p.in;
    const uint32_t *keys = p.keys;
    auto *out = static_cast<uint32_t *>(p.out);
    auto *positions = static_cast<size_t *>(p.out);
    const dpl::counting_iterator<uint32_t> first(0);
    auto last = first + static_cast<int32_t>(p.n);
    bench_with_policy(call, [&](auto policy) {
        if (p.work == INDEXED_DIFFERENCE) {
            dpl::adjacent_difference(policy, in, in + p.n, out);
        } else if (p.work == INDEXED_GATHER) {
            dpl::transform(policy, keys, keys + p.n, out, [=](uint32_t at) { return in[at]; });
        } else if (p.work == INDEXED_SCATTER) {
            dpl::for_each(policy, first, last, [=](uint32_t i) { out[keys[i]] = in[i]; });
        } else if (p.work == INDEXED_IOTA) {
            dpl::transform(policy, first, last, out, [](uint32_t i) { return 5 + 3 * i; });
        } else if (p.work == INDEXED_LOWER_BOUND) {
            dpl::lower_bound(policy, in, in + p.in_count, keys, keys + p.n, positions);
        } else {
            dpl::upper_bound(policy, in, in + p.in_count, keys, keys + p.n, positions);
        }
    });
}
