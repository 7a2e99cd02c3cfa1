#include "cuda_peer.cuh"
#include "random.h"

#include <curand.h>

namespace {
void require(curandStatus_t status) {
    if (status != CURAND_STATUS_SUCCESS) {
        bench_fail("cuRAND: status %d", static_cast<int>(status));
    }
}

const struct {
    const char *name;
    curandOrdering_t ordering;
} variants[random_orderings] = {{"default", CURAND_ORDERING_PSEUDO_DEFAULT},
                                {"legacy", CURAND_ORDERING_PSEUDO_LEGACY},
                                {"dynamic", CURAND_ORDERING_PSEUDO_DYNAMIC}};

// Each run goes on with the sequence, since a new seed or offset would set up the states again.
struct philox {
    curandGenerator_t generator = nullptr;

    philox(const bench_call *call, uint64_t seed) {
        require(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
        require(curandSetStream(generator, bench_stream(call)));
        require(curandSetPseudoRandomGeneratorSeed(generator, seed));
        require(curandSetGeneratorOrdering(generator, variants[call->variant].ordering));
    }
    philox(const philox &) = delete;
    ~philox() {
        require(curandDestroyGenerator(generator));
    }
};
} // namespace

void random_curand(bench_call *call) {
    call->variant_name = variants[call->variant].name;
    const auto &p = bench_problem<random_problem>(call);
    curandGenerator_t generator = bench_state<philox>(call, call, p.seed).generator;
    require(p.is_normal ? curandGenerateNormal(generator, p.out, p.n, 0, 1)
                        : curandGenerateUniform(generator, p.out, p.n));
}
