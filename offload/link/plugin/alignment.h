/* Corrects the alignment in Clang's code for a reduction across teams. */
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

/* Clang copies a struct to and from its team's record as if it were aligned to 8 bytes. Beside
 * other variables, or with a size of 12, it is not, and the kernel would fault. */
inline void correct_record_alignment(Module &module) {
    const DataLayout &layout = module.getDataLayout();
    for (Function &function : module) {
        if (!function.getName().starts_with("_omp_reduction_") ||
            !function.getName().contains("_global_")) {
            continue;
        }
        for (Instruction &each : instructions(function)) {
            if (auto *copy = dyn_cast<MemTransferInst>(&each)) {
                copy->setDestAlignment(alignment_after_offsets(copy->getDestAlign().valueOrOne(),
                                                               copy->getRawDest(), layout));
                copy->setSourceAlignment(alignment_after_offsets(
                    copy->getSourceAlign().valueOrOne(), copy->getRawSource(), layout));
            } else if (auto *load = dyn_cast<LoadInst>(&each)) {
                load->setAlignment(
                    alignment_after_offsets(load->getAlign(), load->getPointerOperand(), layout));
            } else if (auto *store = dyn_cast<StoreInst>(&each)) {
                store->setAlignment(
                    alignment_after_offsets(store->getAlign(), store->getPointerOperand(), layout));
            }
        }
    }
}

} // namespace ferry

#endif
