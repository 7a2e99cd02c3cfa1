/* Reads the code that Clang makes for a region's reductions. */
#ifndef FERRY_PLUGIN_REDUCTIONS_H
#define FERRY_PLUGIN_REDUCTIONS_H

#include "calls.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/FunctionComparator.h>

namespace ferry {

using ValueSet = SmallPtrSet<const Value *, 8>;

constexpr StringRef teams_routine = LLVM_VERSION_MAJOR >= 23
                                        ? "__kmpc_gpu_xteam_reduce_nowait"
                                        : "__kmpc_nvptx_teams_reduce_nowait_v2";

inline void add_objects(ValueSet &objects, const Value *pointer) {
    SmallVector<const Value *> found;
    getUnderlyingObjects(pointer, found, nullptr, 0);
    objects.insert(found.begin(), found.end());
}

/* What the function puts in an array of pointers. */
inline ValueSet objects_listed_in(const Value *list, Function &function) {
    ValueSet objects;
    for (StoreInst *store : instructions_of<StoreInst>(function)) {
        if (getUnderlyingObject(store->getPointerOperand()) == getUnderlyingObject(list) &&
            store->getValueOperand()->getType()->isPointerTy()) {
            add_objects(objects, store->getValueOperand());
        }
    }
    return objects;
}

/* What an instruction may write to. A call that may write elsewhere too gives itself. */
inline ValueSet objects_written_by(const Instruction &instruction) {
    ValueSet objects;
    if (!instruction.mayWriteToMemory() || isAssumeLikeIntrinsic(&instruction)) {
        return objects;
    }
    const auto *call = dyn_cast<CallBase>(&instruction);
    if (const auto *store = dyn_cast<StoreInst>(&instruction)) {
        add_objects(objects, store->getPointerOperand());
    } else if (call != nullptr && call->onlyAccessesArgMemory()) {
        for (const Use &argument : call->args()) {
            if (argument->getType()->isPointerTy() &&
                !call->onlyReadsMemory(argument.getOperandNo())) {
                add_objects(objects, argument);
            }
        }
    } else {
        objects.insert(&instruction);
    }
    return objects;
}

/* A call of the runtime that reduces a list of private variables. It returns 1 to one thread, which
 * then takes the last step: it adds them to the originals. */
class Reduction {
  public:
    static Reduction across_teams(Function &kernel) {
        return {kernel, teams_routine, LLVM_VERSION_MAJOR >= 23 ? 1 : 4};
    }
    static Reduction across_threads(Function &kernel) {
        return {kernel, "__kmpc_nvptx_parallel_reduce_nowait_v2", 2};
    }

    /* Null unless the kernel has exactly one. */
    CallBase *call() const {
        return only_call;
    }
    Value *list() const {
        return only_call->getArgOperand(list_operand);
    }
    Function *fold() const {
        return cast<Function>(only_call->getArgOperand(list_operand + 1));
    }
    Value *gather() const {
        return only_call->getArgOperand(list_operand + 2);
    }

    bool is_in_last_step(const Instruction &instruction) const {
        return last_step.contains(instruction.getParent());
    }

    bool can_precede(const Instruction &each) const {
        return later.contains(each.getParent()) ||
               (each.getParent() == only_call->getParent() && only_call->comesBefore(&each));
    }

    ValueSet variables() const {
        return only_call != nullptr ? objects_listed_in(list(), *only_call->getFunction())
                                    : ValueSet();
    }

    /* Whether this one only feeds `outer`, variable by variable and with the same operators, and
     * nothing looks at its results on the way. */
    bool feeds(const Reduction &outer) const {
        GlobalNumberState numbers;
        if (last_step.empty() || outer.call() == nullptr ||
            FunctionComparator(fold(), outer.fold(), &numbers).compare() != 0) {
            return false;
        }
        const Slots own = slots();
        const Slots targets = outer.slots();
        return all_of(instructions(*only_call->getFunction()), [&](const Instruction &each) {
            return is_in_last_step(each)
                       ? keeps_to_one_slot(each, own, targets)
                       : outer.is_in_last_step(each) || !looks_at(each, outer, targets);
        });
    }

    bool is_used_only_in_last_step(const Value &pointer) const {
        SmallVector<const User *> pending(pointer.users());
        while (!pending.empty()) {
            const auto *user = cast<Instruction>(pending.pop_back_val());
            if (isa<GetElementPtrInst, AddrSpaceCastInst>(user) && !is_in_last_step(*user)) {
                pending.append(user->user_begin(), user->user_end());
            } else if (!is_in_last_step(*user)) {
                return false;
            }
        }
        return !pointer.use_empty();
    }

  private:
    /* Where in the list each variable is. */
    using Slots = DenseMap<const Value *, int64_t>;

    Slots slots() const {
        Slots found;
        Function &kernel = *only_call->getFunction();
        for (StoreInst *store : instructions_of<StoreInst>(kernel)) {
            int64_t offset = 0;
            if (GetPointerBaseWithConstantOffset(store->getPointerOperand(), offset,
                                                 kernel.getDataLayout()) ==
                getUnderlyingObject(list())) {
                found[getUnderlyingObject(store->getValueOperand(), 0)] = offset;
            }
        }
        return found;
    }

    static ValueSet objects_named_by(const Instruction &instruction) {
        ValueSet objects;
        for (const Value *operand : instruction.operands()) {
            if (operand->getType()->isPointerTy() && instruction.mayReadOrWriteMemory()) {
                add_objects(objects, operand);
            }
        }
        return objects;
    }

    /* Whether it writes only listed variables, and from those of the same place in the lists. */
    bool keeps_to_one_slot(const Instruction &write, const Slots &own, const Slots &targets) const {
        const ValueSet written = objects_written_by(write);
        if (any_of(written, [&](const Value *each) {
                return !own.contains(each) && !targets.contains(each);
            })) {
            return false;
        }
        SetVector<const Instruction *> sources;
        sources.insert(&write);
        SmallDenseSet<int64_t> places;
        for (size_t i = 0; !written.empty() && i < sources.size(); i++) {
            for (const Value *object : objects_named_by(*sources[i])) {
                if (own.contains(object) || targets.contains(object)) {
                    places.insert((own.contains(object) ? own : targets).lookup(object));
                }
            }
            for (const Value *operand : sources[i]->operands()) {
                const auto *source = dyn_cast<Instruction>(operand);
                if (source != nullptr && is_in_last_step(*source)) {
                    sources.insert(source);
                }
            }
        }
        return places.size() <= 1;
    }

    /* Whether it can use a variable of `outer` after this one has begun. */
    bool looks_at(const Instruction &each, const Reduction &outer, const Slots &targets) const {
        const auto *store = dyn_cast<StoreInst>(&each);
        if (isAssumeLikeIntrinsic(&each) || is_runtime_call(each) ||
            (store != nullptr && getUnderlyingObject(store->getPointerOperand()) ==
                                     getUnderlyingObject(outer.list()))) {
            return false;
        }
        bool gives_away =
            store != nullptr && targets.contains(getUnderlyingObject(store->getValueOperand()));
        return gives_away ||
               (any_of(objects_named_by(each),
                       [&](const Value *object) { return targets.contains(object); }) &&
                can_precede(each));
    }

    Reduction(Function &kernel, StringRef name, unsigned list_operand)
        : list_operand(list_operand) {
        using namespace PatternMatch;
        const std::vector<CallBase *> calls = calls_of(kernel, name);
        only_call = calls.size() == 1 ? calls.front() : nullptr;
        auto *test = only_call != nullptr && only_call->hasOneUse()
                         ? dyn_cast<ICmpInst>(only_call->user_back())
                         : nullptr;
        Instruction *branch = test != nullptr && test->hasOneUse() && test->isEquality() &&
                                      match(test->getOperand(1), m_One())
                                  ? test->user_back()
                                  : nullptr;
        BasicBlock *if_true = nullptr;
        BasicBlock *if_false = nullptr;
        if (branch == nullptr || !match(branch, m_Br(m_Value(), if_true, if_false))) {
            return;
        }
        for (const BasicBlock *block : depth_first(only_call->getParent())) {
            later.insert(succ_begin(block), succ_end(block));
        }
        const DominatorTree tree(kernel);
        const BasicBlockEdge taken(branch->getParent(),
                                   test->isTrueWhenEqual() ? if_true : if_false);
        for (const BasicBlock &block : kernel) {
            if (tree.dominates(taken, &block)) {
                last_step.insert(&block);
            }
        }
    }

    unsigned list_operand;
    CallBase *only_call;
    ValueSet last_step, later; /* blocks; the second are all that can follow the call */
};

} // namespace ferry

#endif
