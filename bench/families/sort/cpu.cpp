// The peers on a CPU. They sort in place, so `prepare` has put the keys in the output. Neither is
// stable.
#include "cxx_peer.h"
#include "sort.h"

#include <hwy/contrib/sort/vqsort.h>
#include <ips4o.hpp>

namespace {
// It keeps its buffers from one run to the next.
template <typename Key> struct ips4o_sorter {
    decltype(ips4o::parallel::make_sorter<Key *>()) sort = ips4o::parallel::make_sorter<Key *>();
};

template <typename Key> void with_ips4o(bench_call *call, Key *keys, size_t n) {
    call->variant_name = call->variant == 0 ? nullptr : "reused";
    if (call->variant == 0) {
        ips4o::parallel::sort(keys, keys + n);
    } else {
        bench_state<ips4o_sorter<Key>>(call).sort(keys, keys + n);
    }
}
} // namespace

void sort_ips4o(bench_call *call) {
    const auto &p = bench_problem<sort_problem>(call);
    if (p.type == BENCH_U32) {
        with_ips4o(call, static_cast<uint32_t *>(p.keys_out), p.n);
    } else {
        with_ips4o(call, static_cast<uint64_t *>(p.keys_out), p.n);
    }
}

void sort_vqsort(bench_call *call) {
    const auto &p = bench_problem<sort_problem>(call);
    if (p.type == BENCH_U32) {
        hwy::VQSort(static_cast<uint32_t *>(p.keys_out), p.n, hwy::SortAscending());
    } else {
        hwy::VQSort(static_cast<uint64_t *>(p.keys_out), p.n, hwy::SortAscending());
    }
}
