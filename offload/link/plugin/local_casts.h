/* Removes the casts to local memory that LLVM 21 and later can make wrongly in NVIDIA code.
 *
 * OpenMP's optimiser takes a struct that is passed by value to be in the thread's local memory, and
 * casts its address so. Later passes drop the copy, and leave the cast on the caller's pointer,
 * which may be to any memory. The code generator makes again the casts that are true. */
#ifndef FERRY_PLUGIN_LOCAL_CASTS_H
#define FERRY_PLUGIN_LOCAL_CASTS_H

#include "kernels.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PassManager.h>

namespace ferry {

/* The cast may be a constant, and may have been merged with one from another space. */
inline bool remove_local_cast(Instruction &access) {
    enum { local_space = 5 };
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(access)) {
        return false;
    }
    Use &address =
        access.getOperandUse(isa<StoreInst>(access) ? StoreInst::getPointerOperandIndex() : 0);
    auto *cast = dyn_cast<AddrSpaceCastOperator>(address.get());
    if (cast == nullptr || cast->getDestAddressSpace() != local_space) {
        return false;
    }
    IRBuilder<> builder(&access);
    address.set(builder.CreateAddrSpaceCast(cast->getPointerOperand(), builder.getPtrTy()));
    return true;
}

struct LocalCastRemoval : PassInfoMixin<LocalCastRemoval> {
    static PreservedAnalyses run(Function &function, FunctionAnalysisManager & /*analyses*/) {
        if (!is_nvidia(*function.getParent())) {
            return PreservedAnalyses::all();
        }
        bool has_changed = false;
        for (Instruction &each : instructions(function)) {
            has_changed |= remove_local_cast(each);
        }
        return has_changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
    }
};

} // namespace ferry

#endif
