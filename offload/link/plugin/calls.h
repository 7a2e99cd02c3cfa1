/* Finds calls of the device runtime, and has what takes the place of its locals and parallel
 * regions. */
#ifndef FERRY_PLUGIN_CALLS_H
#define FERRY_PLUGIN_CALLS_H

#include "kernels.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ferry {

constexpr StringRef parallel_routine =
    LLVM_VERSION_MAJOR >= 22 ? "__kmpc_parallel_60" : "__kmpc_parallel_51";

inline void add_constant_operands(SetVector<Constant *> &found, User &user) {
    for (Value *operand : user.operands()) {
        if (isa<Constant>(operand) && !isa<ConstantData>(operand)) {
            found.insert(cast<Constant>(operand));
        }
    }
}

/* A kernel or a variable, and the functions, variables and other constants that it can get to. It
 * does not look inside a function that `is_closed`. */
inline SetVector<Constant *> reached_from(Constant &first,
                                          function_ref<bool(const Function &)> is_closed = {}) {
    SetVector<Constant *> reached;
    reached.insert(&first);
    for (size_t i = 0; i < reached.size(); i++) {
        auto *function = dyn_cast<Function>(reached[i]);
        if (function == nullptr) {
            add_constant_operands(reached, *reached[i]);
        } else if (!is_closed || !is_closed(*function)) {
            for (Instruction &each : instructions(*function)) {
                add_constant_operands(reached, each);
            }
        }
    }
    return reached;
}

/* Whether it is the device runtime's, and may use that runtime's state. */
inline bool uses_runtime_state(const Function &function) {
    static const StringSet<> stateless = {
        "__kmpc_flush",          "omp_get_device_num",     "omp_get_initial_device",
        "omp_get_num_devices",   "omp_get_wtick",          "omp_get_wtime",
        "omp_is_initial_device", "omp_get_default_device", "omp_get_cancellation"};
    StringRef name = function.getName();
    return (name.starts_with("__kmpc_") || name.starts_with("omp_") || name.starts_with("ompx_") ||
            name.starts_with("llvm_omp_")) &&
           !stateless.contains(name);
}

/* The functions that can get to a call of the runtime, or to a call through a pointer. */
inline SetVector<Function *> callers_of_runtime(Module &module) {
    SetVector<Function *> found;
    DenseMap<Function *, SmallVector<Function *>> callers;
    for (Function &function : module) {
        for (CallBase *call : instructions_of<CallBase>(function)) {
            Function *callee = callee_of(*call);
            callers[callee].push_back(&function);
            if (callee != nullptr ? uses_runtime_state(*callee) : call->isIndirectCall()) {
                found.insert(&function);
            }
        }
    }
    for (size_t i = 0; i < found.size(); i++) {
        found.insert(callers[found[i]].begin(), callers[found[i]].end());
    }
    found.remove_if([](Function *function) { return uses_runtime_state(*function); });
    return found;
}

inline bool is_runtime_call(const Value &value) {
    const auto *call = dyn_cast<CallBase>(&value);
    return call != nullptr && callee_of(*call) != nullptr && uses_runtime_state(*callee_of(*call));
}

inline std::vector<CallBase *> calls_of(Function &function, StringRef name) {
    std::vector<CallBase *> calls = instructions_of<CallBase>(function);
    erase_if(calls, [name](CallBase *call) {
        return callee_of(*call) == nullptr || callee_of(*call)->getName() != name;
    });
    return calls;
}

/* What Clang's own globalised variables get. */
constexpr uint64_t local_alignment = 16;

/* finish.h deals with a size that is not yet constant. */
inline Value *make_local(IRBuilder<> &builder, Value *bytes) {
    BasicBlock &entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
    IRBuilder<> at_entry(&entry, entry.begin());
    AllocaInst *memory =
        (isa<Constant>(bytes) ? at_entry : builder).CreateAlloca(builder.getInt8Ty(), bytes);
    memory->setAlignment(Align(local_alignment));
    /* AMD's stack is an address space of its own. */
    return (isa<Constant>(bytes) ? at_entry : builder)
        .CreateAddrSpaceCast(memory, builder.getPtrTy());
}

inline Function *private_copy(Function &function, StringRef suffix) {
    ValueToValueMapTy values;
    Function *copy = CloneFunction(&function, values);
    copy->setName(function.getName() + suffix);
    copy->setLinkage(GlobalValue::InternalLinkage);
    copy->setComdat(nullptr);
    return copy;
}

/* `call` is one of parallel_routine. */
inline Function *body_of_parallel(const CallBase &call) {
    enum { body_operand = 5 };
    return cast<Function>(call.getArgOperand(body_operand)->stripPointerCasts());
}

inline Value *captures_of_parallel(const CallBase &call) {
    enum { captures_operand = 7 };
    return call.getArgOperand(captures_operand);
}

/* A body takes two pointers to thread numbers, then what it captured, each in a word. */
inline void call_parallel_body(IRBuilder<> &builder, const CallBase &call, Function *body,
                               Value *thread) {
    SmallVector<Value *> arguments = {thread, thread};
    for (unsigned i = 0; i + 2 < body->arg_size(); i++) {
        Value *word = builder.CreateLoad(
            builder.getPtrTy(),
            builder.CreateConstInBoundsGEP1_32(builder.getPtrTy(), captures_of_parallel(call), i));
        arguments.push_back(builder.CreateBitOrPointerCast(word, body->getArg(i + 2)->getType()));
    }
    builder.CreateCall(body, arguments);
}

} // namespace ferry

#endif
