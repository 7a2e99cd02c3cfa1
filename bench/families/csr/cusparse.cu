#include "cusparse_product.cuh"

void csr_cusparse(bench_call *call) {
    call->variant_name = call->variant == 0 ? "ALG1" : "ALG2";
    const auto &p = bench_problem<csr_problem>(call);
    bench_state<cusparse_product>(call, call, p, call->variant).enqueue();
}
