/* Corrects the alignment in Clang's code for reductions, which would fault. */
#ifndef FERRY_PLUGIN_ALIGNMENT_H
#define FERRY_PLUGIN_ALIGNMENT_H

#include "kernels.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace ferry {

/* The most that the offsets which lead to `address` leave of an alignment. */
inline Align alignment_after_offsets(Align claimed, const Value *address,
                                     const DataLayout &layout) {
    for (; isa<GEPOperator>(address); address = cast<GEPOperator>(address)->getPointerOperand()) {
        claimed = std::min(claimed, cast<GEPOperator>(address)->getMaxPreservedAlignment(layout));
    }
    return claimed;
}

/* A struct in a team's record may lie at any multiple of its own alignment. */
inline void lower_claimed_alignment(Instruction &each, const DataLayout &layout) {
    if (auto *copy = dyn_cast<MemTransferInst>(&each)) {
        copy->setDestAlignment(
            alignment_after_offsets(copy->getDestAlign().valueOrOne(), copy->getRawDest(), layout));
        copy->setSourceAlignment(alignment_after_offsets(copy->getSourceAlign().valueOrOne(),
                                                         copy->getRawSource(), layout));
    } else if (auto *load = dyn_cast<LoadInst>(&each)) {
        load->setAlignment(
            alignment_after_offsets(load->getAlign(), load->getPointerOperand(), layout));
    } else if (auto *store = dyn_cast<StoreInst>(&each)) {
        store->setAlignment(
            alignment_after_offsets(store->getAlign(), store->getPointerOperand(), layout));
    }
}

inline bool starts_reduction(const Instruction &each) {
    const auto *call = dyn_cast<CallBase>(&each);
    StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
    return name.starts_with("__kmpc_") && name.contains("_reduce_nowait");
}

/* Clang moves a reduction's structs and arrays as if they were aligned to 8 bytes. A thread's own
 * can be made so, and those in a record cannot. */
inline void correct_reduction_alignment(Module &module) {
    for (Function &function : module) {
        StringRef name = function.getName();
        bool uses_record = name.starts_with("_omp_reduction_") && name.contains("_global_");
        bool reduces = any_of(instructions(function), starts_reduction);
        for (Instruction &each : instructions(function)) {
            auto *local = dyn_cast<AllocaInst>(&each);
            if (reduces && local != nullptr && local->getAllocatedType()->isAggregateType()) {
                local->setAlignment(std::max(local->getAlign(), Align(8)));
            } else if (uses_record) {
                lower_claimed_alignment(each, module.getDataLayout());
            }
        }
    }
}

} // namespace ferry

#endif
