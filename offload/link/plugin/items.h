/* Takes OpenMP's device runtime out of Ferry's kernels, which do not set it up.
 *
 * To OpenMP an item is a team of one thread. So its locals need not be shared, and go on its stack,
 * and its other calls to the runtime go to ../support/team_of_one.c. A function that must change is
 * copied first, since the program's own target regions may call it too.
 */
#ifndef FERRY_PLUGIN_ITEMS_H
#define FERRY_PLUGIN_ITEMS_H

#include "calls.h"
#include "library.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ferry {

FERRY_EMBED_BITCODE(team_of_one)

class ItemLowering {
  public:
    explicit ItemLowering(Module &module)
        : module(module), team_of_one(module, team_of_one_bitcode(module), "ferry_item_") {}

    /* Returns the functions of kernels that were compiled at -O0, which may now be optimised. */
    std::vector<Function *> run() {
        find_affected();
        for (Function *each : kernels_of(module)) {
            kernel = each;
            pending = {each};
            while (!pending.empty()) {
                lower(*pending.pop_back_val());
            }
        }
        team_of_one.link();
        return unoptimised;
    }

  private:
    bool needs_runtime(const Function &function) const {
        static const StringSet<> without_answer = {
            "omp_get_ancestor_thread_num", "omp_get_level",
            "omp_get_max_active_levels",   "omp_get_schedule",
            "omp_get_team_size",           "omp_set_lock"};
        StringRef name = function.getName();
        return (name.starts_with("__kmpc_") && name != "__kmpc_flush") ||
               without_answer.contains(name) ||
               (name.starts_with("omp_") && team_of_one.type_of(name) != nullptr);
    }

    bool is_affected_itself(Function &function) const {
        return function.hasOptNone() ||
               any_of(instructions_of<CallBase>(function), [this](CallBase *call) {
                   Function *callee = callee_of(*call);
                   return callee != nullptr ? needs_runtime(*callee) : call->isIndirectCall();
               });
    }

    /* Whether the program, and not only the runtime, can hold a pointer to it. */
    bool may_be_pointed_to(const Function &function) const {
        return any_of(function.uses(), [this](const Use &use) {
            auto *call = dyn_cast<CallBase>(use.getUser());
            return call == nullptr ||
                   (!call->isCallee(&use) &&
                    (callee_of(*call) == nullptr || !needs_runtime(*callee_of(*call))));
        });
    }

    void find_affected() {
        DenseMap<Function *, SmallVector<Function *>> callers;
        for (Function &function : module) {
            if (needs_runtime(function)) {
                continue;
            }
            if (!function.isDeclaration() && is_affected_itself(function)) {
                affected.insert(&function);
            }
            for (CallBase *call : instructions_of<CallBase>(function)) {
                callers[callee_of(*call)].push_back(&function);
            }
        }
        for (size_t i = 0; i < affected.size(); i++) {
            Function *function = affected[i];
            affected.insert(callers[function].begin(), callers[function].end());
            if (may_be_pointed_to(*function)) {
                pointed_to.push_back(function);
            }
        }
    }

    Function *version_for_items(Function *function) {
        if (!affected.contains(function)) {
            return function;
        }
        Function *&copy = copies[function];
        if (copy == nullptr) {
            copy = private_copy(*function, "_in_item");
            pending.push_back(copy);
        }
        return copy;
    }

    void lower(Function &function) {
        if (function.hasOptNone()) {
            function.removeFnAttr(Attribute::OptimizeNone);
            function.removeFnAttr(Attribute::NoInline);
            unoptimised.push_back(&function);
        }
        loop_state = nullptr;
        for (CallBase *call : instructions_of<CallBase>(function)) {
            Function *callee = callee_of(*call);
            if (callee == nullptr) {
                redirect_pointer(*call);
            } else if (needs_runtime(*callee)) {
                replace(*call, callee->getName());
            } else if (affected.contains(callee)) {
                call->setCalledOperand(version_for_items(callee));
                call->removeFnAttr(Attribute::NoInline);
            }
        }
    }

    /* Pointers keep their values, so that they compare equal to those that regions make. */
    void redirect_pointer(CallBase &call) {
        IRBuilder<> builder(&call);
        Value *pointer = call.getCalledOperand();
        for (Function *target : pointed_to) {
            if (call.isIndirectCall() && target->getFunctionType() == call.getFunctionType()) {
                call.setCalledOperand(builder.CreateSelect(builder.CreateICmpEQ(pointer, target),
                                                           version_for_items(target),
                                                           call.getCalledOperand()));
            }
        }
    }

    void replace(CallBase &call, StringRef name) {
        IRBuilder<> builder(&call);
        Value *result = PoisonValue::get(call.getType());
        if (name == "__kmpc_alloc_shared") {
            result = make_local(builder, call.getArgOperand(0));
        } else if (name == parallel_routine) {
            run_region(builder, call);
        } else if (team_of_one.type_of(name) != nullptr) {
            result = call_team_of_one(builder, call, name);
        } else {
            refuse(*kernel,
                   "needs " + name +
                       " of the OpenMP runtime, which an item cannot use. "
                       "Take that call or directive out of what the kernel calls, or call it "
                       "from a target region of your own.");
        }
        call.replaceAllUsesWith(result);
        call.eraseFromParent();
    }

    void run_region(IRBuilder<> &builder, CallBase &call) {
        Value *thread = make_local(builder, builder.getInt64(sizeof(int32_t)));
        builder.CreateStore(builder.getInt32(0), thread);
        call_parallel_body(builder, call, version_for_items(body_of_parallel(call)), thread);
    }

    Value *call_team_of_one(IRBuilder<> &builder, CallBase &call, StringRef name) {
        FunctionCallee replacement = team_of_one.declare(name);
        SmallVector<Value *> arguments;
        if (name == "__kmpc_omp_task_alloc") {
            enum { task_bytes_operand = 3, shared_bytes_operand = 4 };
            arguments.push_back(make_local(builder, call.getArgOperand(task_bytes_operand)));
            arguments.push_back(make_local(builder, call.getArgOperand(shared_bytes_operand)));
        } else if (name.starts_with("__kmpc_dispatch_init") ||
                   name.starts_with("__kmpc_dispatch_next")) {
            if (loop_state == nullptr) {
                loop_state = make_local(builder, builder.getInt64(4 * sizeof(int64_t)));
            }
            arguments.push_back(loop_state);
        }
        for (Value *argument : call.args()) {
            if (arguments.size() < replacement.getFunctionType()->getNumParams()) {
                auto *function = dyn_cast<Function>(argument);
                arguments.push_back(function != nullptr ? version_for_items(function) : argument);
            }
        }
        return builder.CreateCall(replacement, arguments);
    }

    Module &module;
    Library team_of_one;
    SetVector<Function *> affected; /* they, or what they call, must differ in an item */
    std::vector<Function *> pointed_to, unoptimised;
    DenseMap<Function *, Function *> copies;
    SmallVector<Function *> pending;
    Function *kernel = nullptr;
    Value *loop_state = nullptr; /* of the function that is being lowered */
};

} // namespace ferry

#endif
