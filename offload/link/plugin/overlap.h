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

#include <ferry/detail/kernel/launch_flags.h>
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

inline bool is_flags_mark(const Instruction &each) {
    const auto *call = dyn_cast<CallBase>(&each);
    const auto *text = call != nullptr ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
    return text != nullptr && text->getAsmString() == FERRY_DETAIL_FLAGS_MARK;
}

/* The wait comes as late as it can, so that reading the parameters overlaps too, but never in a
 * loop. A thread that does nothing waits as well, or its kernel could end before the earlier one.
 */
inline Instruction *place_to_wait(BasicBlock &block) {
    for (Instruction &each : block) {
        if ((each.mayReadOrWriteMemory() || each.mayHaveSideEffects()) && !is_flags_mark(each)) {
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

/* A program's own loops have none. */
inline Value *flags_before(Instruction *place) {
    for (Instruction &each : place->getFunction()->getEntryBlock()) {
        if (&each == place) {
            break;
        }
        if (is_flags_mark(each)) {
            return &each;
        }
    }
    return nullptr;
}

inline Value *is_small_launch(IRBuilder<> &builder, Value *flags) {
    if (flags != nullptr) {
        return builder.CreateIsNotNull(builder.CreateAnd(flags, ferry_detail_is_small));
    }
    Value *groups =
        builder.CreateIntrinsic(builder.getInt32Ty(), Intrinsic::nvvm_read_ptx_sreg_nctaid_x, {});
    return builder.CreateICmpULE(groups, builder.getInt32(ferry_detail_most_small_groups));
}

inline void continue_only_if(IRBuilder<> &builder, Value *condition) {
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(condition, builder.GetInsertPoint(), false));
}

inline void add_wait(Instruction *place, bool signals) {
    Value *flags = flags_before(place);
    IRBuilder<> builder(place);
    if (flags != nullptr) {
        continue_only_if(builder,
                         builder.CreateIsNull(builder.CreateAnd(flags, ferry_detail_is_large)));
    }
    add_dependency_control(builder, "griddepcontrol.wait;");
    if (signals) {
        continue_only_if(builder, is_small_launch(builder, flags));
        add_dependency_control(builder, "griddepcontrol.launch_dependents;");
    }
}

/* A thread that has nothing to do gets an exit of its own, so that the others do not wait twice. */
inline void separate_exits(BasicBlock &block) {
    Instruction *branch = block.getTerminator();
    for (unsigned i = 0; i < branch->getNumSuccessors(); i++) {
        BasicBlock *next = branch->getSuccessor(i);
        if (isa<ReturnInst>(next->front())) {
            BasicBlock *own = BasicBlock::Create(block.getContext(), "", block.getParent());
            IRBuilder<>(own).CreateRetVoid();
            branch->setSuccessor(i, own);
        }
    }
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
            separate_exits(*block);
            blocks.insert(succ_begin(block), succ_end(block));
        }
    }
    bool is_brief = is_straight(kernel);
    for (Instruction *place : places) {
        add_wait(place, is_brief && !isa<ReturnInst>(place));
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
