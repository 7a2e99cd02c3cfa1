/* `collapse` divides a 64-bit counter in every iteration. NVIDIA's routine for that is a call, and
 * a kernel that has a call needs so many registers that a third of its threads no longer fit. */
#ifndef FERRY_PLUGIN_DIVISION_H
#define FERRY_PLUGIN_DIVISION_H

#include "library.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

namespace ferry {

/* Sends those that open a loop's body to ../support/region.c, if the divisor stays the same. */
inline void replace_divisions(Function &function, Library &runtime) {
    const DominatorTree dominators(function);
    const LoopInfo loops(dominators);
    for (BinaryOperator *each : instructions_of<BinaryOperator>(function)) {
        const Loop *loop = loops.getLoopFor(each->getParent());
        Value *dividend = each->getOperand(0);
        Value *divisor = each->getOperand(1);
        if (!each->isIntDivRem() || !each->getType()->isIntegerTy(64) || isa<Constant>(divisor) ||
            !loops.isLoopHeader(each->getParent()) || !loop->isLoopInvariant(divisor)) {
            continue;
        }
        const unsigned code = each->getOpcode();
        IRBuilder<> builder(each);
        Value *is_signed =
            builder.getInt32(code == Instruction::SDiv || code == Instruction::SRem ? 1 : 0);
        Value *result =
            builder.CreateCall(runtime.declare("divide"), {dividend, divisor, is_signed});
        if (code == Instruction::SRem || code == Instruction::URem) {
            result = builder.CreateSub(dividend, builder.CreateMul(result, divisor));
        }
        each->replaceAllUsesWith(result);
        each->eraseFromParent();
    }
}

} // namespace ferry

#endif
