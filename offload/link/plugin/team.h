/* The code of a region that lies outside its parallel regions. OpenMP has the team's first thread
 * run it, but Clang has every thread do so, each with its own copy of the team's variables. */
#ifndef FERRY_PLUGIN_TEAM_H
#define FERRY_PLUGIN_TEAM_H

#include "calls.h"
#include "reductions.h"

namespace ferry {

inline void answer_for_team(Function &kernel) {
    for (auto [name, answer] :
         {std::pair{"omp_get_level", 0}, std::pair{"omp_in_parallel", 0},
          std::pair{"omp_get_thread_num", 0}, std::pair{"omp_get_num_threads", 1}}) {
        for (CallBase *call : calls_of(kernel, name)) {
            call->replaceAllUsesWith(ConstantInt::get(call->getType(), answer));
            call->eraseFromParent();
        }
    }
}

/* The size of a local, or 0. */
inline uint64_t bytes_of_local(const Instruction &local) {
    if (const auto *on_stack = dyn_cast<AllocaInst>(&local)) {
        const std::optional<TypeSize> bytes = on_stack->getAllocationSize(local.getDataLayout());
        return bytes ? bytes->getFixedValue() : 0;
    }
    const auto *call = dyn_cast<CallBase>(&local);
    const auto *bytes =
        is_runtime_call(local) && callee_of(*call)->getName() == "__kmpc_alloc_shared"
            ? dyn_cast<ConstantInt>(call->getArgOperand(0))
            : nullptr;
    return bytes != nullptr ? bytes->getZExtValue() : 0;
}

/* The locals that the team's code writes, or gives to a function such as a constructor. */
inline ValueSet prepared_by_team(Function &kernel) {
    ValueSet objects = Reduction::across_teams(kernel).variables();
    for (Instruction &each : instructions(kernel)) {
        const auto *call = dyn_cast<CallBase>(&each);
        if (call == nullptr || isa<IntrinsicInst>(call)) {
            const ValueSet written = objects_written_by(each);
            objects.insert(written.begin(), written.end());
        } else if (!is_runtime_call(each)) {
            for (const Value *argument : call->args()) {
                add_objects(objects, argument);
            }
        }
    }
    return objects;
}

/* For lastprivate, one thread of a parallel region writes a variable of the team's, and then all
 * copy theirs to the original. So that variable must be shared. Returns whether there was one. */
inline bool share_team_locals(Function &kernel) {
    enum { shared_memory = 3, most_bytes = 16 << 10 };
    ValueSet captured;
    for (const CallBase *call : calls_of(kernel, parallel_routine)) {
        const ValueSet objects = objects_listed_in(captures_of_parallel(*call), kernel);
        captured.insert(objects.begin(), objects.end());
    }
    const ValueSet prepared = prepared_by_team(kernel);
    uint64_t total = 0;
    for (Instruction *local : instructions_of<Instruction>(kernel)) {
        uint64_t bytes =
            captured.contains(local) && !prepared.contains(local) ? bytes_of_local(*local) : 0;
        if (bytes == 0 || total + bytes > most_bytes) {
            continue;
        }
        Type *type = ArrayType::get(Type::getInt8Ty(kernel.getContext()), bytes);
        auto *shared = new GlobalVariable(
            *kernel.getParent(), type, false, GlobalValue::InternalLinkage, UndefValue::get(type),
            "ferry_team_local", nullptr, GlobalValue::NotThreadLocal, shared_memory);
        shared->setAlignment(
            std::max(Align(local_alignment), local->getPointerAlignment(local->getDataLayout())));
        local->replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(shared, local->getType()));
        total += bytes;
    }
    /* They would now say that a shared variable has no value. */
    for (IntrinsicInst *marker : instructions_of<IntrinsicInst>(kernel)) {
        if (marker->isLifetimeStartOrEnd() &&
            isa<Constant>(marker->getArgOperand(marker->arg_size() - 1))) {
            marker->eraseFromParent();
        }
    }
    return total > 0;
}

/* From LLVM 21 on, the compiler has chosen the stack's instructions for such a variable already.
 * Returns false if a use remains that is no plain load or store. */
inline bool undo_casts_to_stack(Function &kernel) {
    enum { stack_memory = 5 };
    for (AddrSpaceCastInst *conversion : instructions_of<AddrSpaceCastInst>(kernel)) {
        ValueSet objects;
        add_objects(objects, conversion->getPointerOperand());
        if (conversion->getDestAddressSpace() != stack_memory ||
            none_of(objects, [](const Value *each) { return isa<GlobalVariable>(each); })) {
            continue;
        }
        for (Use &use : make_early_inc_range(conversion->uses())) {
            if (getLoadStorePointerOperand(use.getUser()) != conversion) {
                return false;
            }
            use.set(conversion->getPointerOperand());
        }
    }
    return true;
}

/* Whether it writes anything that another thread can see. */
inline bool is_shared_write(const Instruction &instruction) {
    return any_of(objects_written_by(instruction), [](const Value *object) {
        return !isa<AllocaInst>(object) && !is_runtime_call(*object);
    });
}

inline bool team_writes(Function &kernel) {
    const Reduction teams = Reduction::across_teams(kernel);
    return any_of(instructions(kernel), [&teams](const Instruction &each) {
        return !teams.is_in_last_step(each) && is_shared_write(each);
    });
}

/* Whether the last step of the reduction across teams is all that remains to be seen at `end`. */
inline bool ends_with_reduction(Function &kernel, const Reduction &teams, const CallBase &end) {
    return teams.call() != nullptr && teams.can_precede(end) &&
           DominatorTree(kernel).dominates(teams.call(), &end) &&
           none_of(instructions(kernel), [&teams](const Instruction &each) {
               return teams.can_precede(each) && !teams.is_in_last_step(each) &&
                      is_shared_write(each);
           });
}

} // namespace ferry

#endif
