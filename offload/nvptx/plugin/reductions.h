/* Reads the code that Clang makes for a region's reductions. */
#ifndef FERRY_PLUGIN_REDUCTIONS_H
#define FERRY_PLUGIN_REDUCTIONS_H

#include "kernels.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/FunctionComparator.h>

namespace ferry {

using ValueSet = SmallPtrSet<const Value *, 8>;

inline std::vector<CallBase *> calls_of(Function &function, StringRef name) {
    std::vector<CallBase *> calls = instructions_of<CallBase>(function);
    erase_if(calls, [name](CallBase *call) {
        return callee_of(*call) == nullptr || callee_of(*call)->getName() != name;
    });
    return calls;
}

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
        return {kernel, "__kmpc_nvptx_teams_reduce_nowait_v2", 4};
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

    ValueSet variables() const {
        return only_call != nullptr ? objects_listed_in(list(), *only_call->getFunction())
                                    : ValueSet();
    }

    /* Whether this one only feeds `outer`, with the same operators. */
    bool feeds(const Reduction &outer) const {
        if (last_step.empty() || outer.call() == nullptr) {
            return false;
        }
        GlobalNumberState numbers;
        const ValueSet own = variables();
        const ValueSet targets = outer.variables();
        return FunctionComparator(fold(), outer.fold(), &numbers).compare() == 0 &&
               all_of(instructions(*only_call->getFunction()), [&](const Instruction &each) {
                   return !is_in_last_step(each) ||
                          all_of(objects_written_by(each), [&](const Value *object) {
                              return targets.contains(object) || own.contains(object);
                          });
               });
    }

    bool is_used_only_in_last_step(const Value &pointer) const {
        SmallVector<const User *> pending(pointer.users());
        while (!pending.empty()) {
            const auto *user = cast<Instruction>(pending.pop_back_val());
            if (isa<GetElementPtrInst>(user) && !is_in_last_step(*user)) {
                pending.append(user->user_begin(), user->user_end());
            } else if (!is_in_last_step(*user)) {
                return false;
            }
        }
        return !pointer.use_empty();
    }

  private:
    Reduction(Function &kernel, StringRef name, unsigned list_operand)
        : list_operand(list_operand) {
        using namespace PatternMatch;
        const std::vector<CallBase *> calls = calls_of(kernel, name);
        only_call = calls.size() == 1 ? calls.front() : nullptr;
        auto *test = only_call != nullptr && only_call->hasOneUse()
                         ? dyn_cast<ICmpInst>(only_call->user_back())
                         : nullptr;
        auto *branch = test != nullptr && test->hasOneUse() && test->isEquality() &&
                               match(test->getOperand(1), m_One())
                           ? dyn_cast<BranchInst>(test->user_back())
                           : nullptr;
        if (branch == nullptr) {
            return;
        }
        const DominatorTree tree(kernel);
        const BasicBlockEdge taken(branch->getParent(),
                                   branch->getSuccessor(test->isTrueWhenEqual() ? 0 : 1));
        for (const BasicBlock &block : kernel) {
            if (tree.dominates(taken, &block)) {
                last_step.insert(&block);
            }
        }
    }

    unsigned list_operand;
    CallBase *only_call;
    ValueSet last_step; /* its blocks */
};

} // namespace ferry

#endif
