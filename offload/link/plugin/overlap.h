/* Lets a kernel start while the one before it on its stream is ending, which CUDA calls
 * programmatic dependent launch. Each thread waits for that kernel before it uses memory, so the
 * order holds.
 *
 * Only a brief kernel signals the next one before its end. That would slow a kernel of many groups
 * by a third, and behind a long one the waiting groups would take the GPU from other queues. */
#ifndef FERRY_PLUGIN_OVERLAP_H
#define FERRY_PLUGIN_OVERLAP_H

#include "effects.h"
#include "finish.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ferry {

inline bool can_wait_for_predecessor(const Function &kernel) {
    StringRef gpu = kernel.getFnAttribute("target-cpu").getValueAsString();
    unsigned number = 0;
    return gpu.consume_front("sm_") && !gpu.consumeInteger(10, number) && number >= 90;
}

/* A variable that is loaded so is one of those that are set when the image is loaded. */
inline bool is_read_only_load(const Instruction &each) {
    if (const auto *call = dyn_cast<CallBase>(&each)) {
        const auto *assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
        return assembly != nullptr
                   ? StringRef(assembly->getAsmString()).contains(".nc")
                   : call->getCalledOperand()->getName().starts_with_insensitive("llvm.nvvm.ld");
    }
    return isa<LoadInst>(each) && each.hasMetadata(LLVMContext::MD_invariant_load) &&
           !isa<GlobalVariable>(getUnderlyingObject(getLoadStorePointerOperand(&each)));
}

/* The assembler may move a load through the read-only cache ahead of the wait. LLVM makes one of
 * any load from an argument that is only read and has no alias. */
inline bool has_read_only_loads(Function &kernel) {
    return any_of(kernel.args(),
                  [](const Argument &each) {
                      return each.hasNoAliasAttr() && each.onlyReadsMemory() && !each.use_empty();
                  }) ||
           any_of(reached_from(kernel), [](Constant *reached) {
               auto *function = dyn_cast<Function>(reached);
               return function != nullptr && any_of(instructions(*function), is_read_only_load);
           });
}

/* The wait comes as late as it can, so that reading the parameters overlaps too, but never in a
 * loop. A thread that does nothing waits as well, or its kernel could end before the earlier one.
 */
inline Instruction *place_to_wait(BasicBlock &block) {
    for (Instruction &each : block) {
        if (each.mayReadOrWriteMemory() || each.mayHaveSideEffects()) {
            return &each;
        }
    }
    return succ_empty(&block) || any_of(successors(&block), is_in_a_loop) ? block.getTerminator()
                                                                          : nullptr;
}

inline void add_dependency_control(IRBuilder<> &builder, const char *instruction) {
    auto *type = FunctionType::get(builder.getVoidTy(), false);
    builder.CreateCall(InlineAsm::get(type, instruction, "~{memory}", true))->setDoesNotThrow();
}

inline bool is_straight(Function &kernel) {
    return count_loops(kernel) == 0 &&
           all_of(instructions_of<CallBase>(kernel), [](const CallBase *call) {
               return isa<IntrinsicInst>(call) || call->isInlineAsm();
           });
}

inline void signal_if_small(Instruction *place) {
    enum { most_groups = 1024 };
    IRBuilder<> builder(place);
    Value *groups = builder.getInt32(1);
    for (Intrinsic::ID axis :
         {Intrinsic::nvvm_read_ptx_sreg_nctaid_x, Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
          Intrinsic::nvvm_read_ptx_sreg_nctaid_z}) {
        groups = builder.CreateMul(builder.CreateIntrinsic(builder.getInt32Ty(), axis, {}), groups);
    }
    Value *is_small = builder.CreateICmpULE(groups, builder.getInt32(most_groups));
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(is_small, place, false));
    add_dependency_control(builder, "griddepcontrol.launch_dependents;");
}

inline void add_waits(Function &kernel) {
    std::vector<Instruction *> places;
    SetVector<BasicBlock *> blocks;
    blocks.insert(&kernel.getEntryBlock());
    for (size_t i = 0; i < blocks.size(); i++) {
        BasicBlock *block = blocks[i];
        if (Instruction *place = place_to_wait(*block)) {
            places.push_back(place);
        } else {
            blocks.insert(succ_begin(block), succ_end(block));
        }
    }
    bool is_brief = is_straight(kernel);
    for (Instruction *place : places) {
        IRBuilder<> builder(place);
        add_dependency_control(builder, "griddepcontrol.wait;");
        if (is_brief && !isa<ReturnInst>(place)) {
            signal_if_small(place);
        }
    }
}

inline void allow_overlap(Module &module) {
    for (const auto &kernels : {kernels_of(module), copies_of_regions(module)}) {
        for (Function *kernel : kernels) {
            if (can_wait_for_predecessor(*kernel) && !has_read_only_loads(*kernel)) {
                add_waits(*kernel);
                add_note(module, FERRY_WAITS_PREFIX + kernel->getName());
            }
        }
    }
}

} // namespace ferry

#endif
