#include "onedpl_peer.h"
#include "select.h"

namespace {
template <typename Policy> size_t select_by_flags(Policy policy, const select_problem &p) {
    auto rows = dpl::make_zip_iterator(p.in, p.flags);
    auto kept = dpl::make_zip_iterator(p.out, dpl::discard_iterator());
    auto is_flagged = [](auto row) { return std::get<1>(row) != 0; };
    auto n = static_cast<ptrdiff_t>(p.n);
    if (p.kind == select_flagged) {
        return dpl::copy_if(policy, rows, rows + n, kept, is_flagged) - kept;
    }
    // The rest follow those that are kept, so these are counted first.
    auto rest = kept + dpl::count(policy, p.flags, p.flags + n, 1);
    return dpl::partition_copy(policy, rows, rows + n, kept, rest, is_flagged).first - kept;
}

template <typename Policy> size_t compact(Policy policy, const select_problem &p) {
    const uint32_t *end = p.in + p.n;
    if (p.kind == select_odd) {
        return dpl::copy_if(policy, p.in, end, p.out, [](uint32_t x) { return x % 2 != 0; }) -
               p.out;
    }
    if (p.kind == select_unique) {
        return dpl::unique_copy(policy, p.in, end, p.out) - p.out;
    }
    if (p.kind == select_run_lengths) {
        auto ones = dpl::make_transform_iterator(p.in, [](uint32_t) { return size_t{1}; });
        return dpl::reduce_by_segment(policy, p.in, end, ones, p.out, p.lengths).first - p.out;
    }
    return select_by_flags(policy, p);
}
} // namespace

void select_onedpl(bench_call *call) {
    const auto &p = bench_problem<select_problem>(call);
    bench_with_policy(call, [&](auto policy) { *p.count = compact(policy, p); });
}
