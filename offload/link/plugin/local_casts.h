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

/* Makes a local address again as a generic one, from the pointers that were cast. */
class GenericAddresses {
    DenseMap<Value *, Value *> made;

    /* NOLINTNEXTLINE(misc-no-recursion): loads that were merged have a phi or a select of casts */
    Instruction *copy_of(Instruction &local, Type *generic) {
        Instruction *copy = local.clone();
        copy->mutateType(generic);
        copy->insertAfter(&local);
        made[&local] = copy;
        for (Use &use : copy->operands()) {
            if (use->getType() == local.getType()) {
                auto *phi = dyn_cast<PHINode>(copy);
                BasicBlock *from = phi != nullptr ? phi->getIncomingBlock(use) : nullptr;
                Value *address = of(use, from != nullptr ? *from->getTerminator() : *copy);
                if (from != nullptr) {
                    phi->setIncomingValueForBlock(from, address);
                } else {
                    use.set(address);
                }
            }
        }
        return copy;
    }

  public:
    /* A cast may be a constant, and may have been merged with one from another space. */
    /* NOLINTNEXTLINE(misc-no-recursion) */
    Value *of(Value *local, Instruction &user) {
        IRBuilder<> builder(&user);
        if (isa<PHINode, SelectInst, GetElementPtrInst>(local)) {
            Value *known = made.lookup(local);
            return known != nullptr ? known
                                    : copy_of(*cast<Instruction>(local), builder.getPtrTy());
        }
        auto *cast = dyn_cast<AddrSpaceCastOperator>(local);
        return builder.CreateAddrSpaceCast(cast != nullptr ? cast->getPointerOperand() : local,
                                           builder.getPtrTy());
    }
};

/* NULL unless it is an access to local memory. */
inline Use *local_address_of(Instruction &each) {
    enum { local_space = 5 };
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(each)) {
        return nullptr;
    }
    Use &address =
        each.getOperandUse(isa<StoreInst>(each) ? StoreInst::getPointerOperandIndex() : 0);
    return address->getType()->getPointerAddressSpace() == local_space ? &address : nullptr;
}

struct LocalCastRemoval : PassInfoMixin<LocalCastRemoval> {
    static PreservedAnalyses run(Function &function, FunctionAnalysisManager & /*analyses*/) {
        if (!is_nvidia(*function.getParent())) {
            return PreservedAnalyses::all();
        }
        bool has_changed = false;
        GenericAddresses generic;
        for (Instruction &each : instructions(function)) {
            if (Use *address = local_address_of(each)) {
                address->set(generic.of(*address, each));
                has_changed = true;
            }
        }
        return has_changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
    }
};

} // namespace ferry

#endif
