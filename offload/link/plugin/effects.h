/* Finds what a region's copy does with its pointers, and how long an iteration is. With those,
 * src/regions/running.c can tell that nobody would see the region still running. */
#ifndef FERRY_PLUGIN_EFFECTS_H
#define FERRY_PLUGIN_EFFECTS_H

#include "calls.h"
#include "facts.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ferry {

inline size_t count_loops(const Function &function) {
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> edges;
    FindFunctionBackedges(function, edges);
    return edges.size();
}

/* For a copy that still has its calls of the runtime, each of whose schedules has one loop. */
inline bool has_only_scheduled_loops(Function &copy) {
    size_t schedules = count_if(instructions_of<CallBase>(copy), [](CallBase *call) {
        return is_runtime_call(*call) && callee_of(*call)->getName().contains("_static_init_");
    });
    return all_of(reached_from(copy, uses_runtime_state), [&](Constant *reached) {
        auto *function = dyn_cast<Function>(reached);
        if (function == nullptr || function->isIntrinsic() || uses_runtime_state(*function) ||
            function->getName().starts_with("ferry_region_")) {
            return true;
        }
        return !function->isDeclaration() &&
               count_loops(*function) == (function == &copy ? schedules : 0);
    });
}

/* Whether it points into an argument's array, or into memory that only the kernel can change. */
inline bool is_own_memory(const Value *pointer, const Value *scratch) {
    enum { shared_memory = 3 };
    SmallVector<const Value *> objects;
    getUnderlyingObjects(pointer, objects, nullptr, 0);
    return all_of(objects, [scratch](const Value *object) {
        if (const auto *variable = dyn_cast<GlobalVariable>(object)) {
            return variable->isConstant() || variable->getAddressSpace() == shared_memory;
        }
        if (const auto *signal = dyn_cast<LoadInst>(object)) {
            return getUnderlyingObject(signal->getPointerOperand()) == scratch;
        }
        return isa<Argument, AllocaInst, ConstantPointerNull, UndefValue>(object);
    });
}

inline bool uses_only_own_memory(const Instruction &each, const Value *scratch) {
    auto is_own = [scratch](const Value *operand) {
        return !operand->getType()->isPointerTy() || is_own_memory(operand, scratch);
    };
    const auto *call = dyn_cast<CallBase>(&each);
    if (call == nullptr) {
        const Value *pointer = getLoadStorePointerOperand(&each);
        return !each.mayReadOrWriteMemory() ||
               (pointer != nullptr ? is_own(pointer) : all_of(each.operand_values(), is_own));
    }
    if (const auto *assembly = dyn_cast<InlineAsm>(call->getCalledOperand())) {
        StringRef text = assembly->getAsmString();
        return is_contained({"bar.sync 0;", "fence.acq_rel.gpu;", "fence.acq_rel.sys;", "// opaque",
                             "prefetch.L2 [$0];"},
                            text);
    }
    const auto *copying = dyn_cast<MemIntrinsic>(call);
    return (isa<IntrinsicInst>(call) || call->hasFnAttr(Attribute::NoRecurse)) &&
           (copying == nullptr || isa<Constant>(copying->getLength())) &&
           call->onlyAccessesInaccessibleMemOrArgMem() && all_of(call->args(), is_own);
}

/* For a copy that has been optimised. */
inline void note_effects(Function &copy) {
    StringRef region = region_of_copy(copy);
    ferry_region_facts facts = noted_facts(*copy.getParent(), region);
    if (facts.obstacle[0] != '\0') {
        return;
    }
    const Argument *scratch = scratch_of(copy);
    for (const Argument &each : copy.args()) {
        unsigned number = each.getArgNo() - ferry_first_argument_word;
        if (&each != scratch && number < 64 && each.getType()->isPointerTy()) {
            facts.pointers |= uint64_t{!each.use_empty()} << number;
            facts.kept |= uint64_t{!may_escape(&each)} << number;
            facts.kept |= facts.by_value;
        }
    }
    bool is_contained = all_of(instructions(copy), [scratch](const Instruction &each) {
        return uses_only_own_memory(each, scratch);
    });
    uint32_t length = 0;
    for (Constant *reached : reached_from(copy)) {
        length += isa<Function>(reached) ? cast<Function>(reached)->getInstructionCount() : 0;
    }
    /* All threads may add to one address, which they then do in turn. */
    enum { instructions_for_an_atomic = 8192 };
    for (const AtomicRMWInst *each : instructions_of<AtomicRMWInst>(copy)) {
        length += getUnderlyingObject(each->getPointerOperand()) != scratch
                      ? instructions_for_an_atomic
                      : 0;
    }
    facts.instructions = facts.instructions != 0 && is_contained ? length : 0;
    note_facts(*copy.getParent(), region, facts, "");
}

} // namespace ferry

#endif
