#include "merge.h"
#include "onedpl_peer.h"

void merge_onedpl(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    auto a_count = static_cast<ptrdiff_t>(p.a_count);
    auto n = static_cast<ptrdiff_t>(p.n);
    bench_with_policy(call, [&](auto policy) {
        if (p.values_in == nullptr) {
            const uint32_t *b = p.keys_in + a_count;
            dpl::merge(policy, p.keys_in, b, b, p.keys_in + n, p.keys_out);
            return;
        }
        auto a = dpl::make_zip_iterator(p.keys_in, p.values_in);
        dpl::merge(policy, a, a + a_count, a + a_count, a + n,
                   dpl::make_zip_iterator(p.keys_out, p.values_out),
                   [](auto x, auto y) { return std::get<0>(x) < std::get<0>(y); });
    });
}

void merge_sort_onedpl(bench_call *call) {
    const auto &p = bench_problem<merge_problem>(call);
    bench_with_policy(call, [&](auto policy) {
        if (p.values_in == nullptr) {
            dpl::stable_sort(policy, p.keys_out, p.keys_out + p.n);
        } else {
            dpl::stable_sort_by_key(policy, p.keys_out, p.keys_out + p.n, p.values_out);
        }
    });
}
