/* Checks each of Ferry's kernels once it is optimised, and notes what src/backend/cuda/variables.c
 * cannot read from machine code. */
#ifndef FERRY_PLUGIN_FINISH_H
#define FERRY_PLUGIN_FINISH_H

#include "calls.h"
#include "effects.h"
#include "facts.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ferry {

/* A note is a symbol, whose name says all. */
inline void add_note(Module &module, const Twine &name) {
    if (module.getNamedValue(name.str()) == nullptr) {
        Type *byte = Type::getInt8Ty(module.getContext());
        new GlobalVariable(module, byte, true, GlobalValue::ExternalLinkage,
                           ConstantInt::get(byte, 1), name);
    }
}

inline bool calls_through_pointers(Function *function) {
    return any_of(instructions_of<CallBase>(*function),
                  [](CallBase *call) { return call->isIndirectCall(); });
}

/* The assembler holds a kernel to its launch bounds, but not what it calls, and then fails if that
 * has more registers. */
inline void inline_calls(Function &kernel) {
    struct Site {
        CallBase *call;
        SmallVector<Function *, 4> inside; /* to stop at recursion */
    };
    std::vector<Site> sites;
    for (CallBase *call : instructions_of<CallBase>(kernel)) {
        sites.push_back({call, {}});
    }
    while (!sites.empty()) {
        Site site = std::move(sites.back());
        sites.pop_back();
        Function *callee = site.call->getCalledFunction();
        InlineFunctionInfo inlined;
        if (callee != nullptr && !callee->isDeclaration() && !is_contained(site.inside, callee) &&
            InlineFunction(*site.call, inlined).isSuccess()) {
            site.inside.push_back(callee);
            for (CallBase *call : inlined.InlinedCallSites) {
                sites.push_back({call, site.inside});
            }
        }
    }
}

inline bool is_in_a_loop(BasicBlock *block) {
    return any_of(successors(block),
                  [block](BasicBlock *next) { return isPotentiallyReachable(next, block); });
}

/* A thread's stack has the size that the assembler works out, so every frame's must be constant. */
inline void fix_frame(const Function &kernel, Function &function) {
    std::vector<IntrinsicInst *> scopes = instructions_of<IntrinsicInst>(function);
    erase_if(scopes, [](IntrinsicInst *call) {
        return call->getIntrinsicID() != Intrinsic::stacksave &&
               call->getIntrinsicID() != Intrinsic::stackrestore;
    });
    bool varies = false;
    for (AllocaInst *local : instructions_of<AllocaInst>(function)) {
        if (local->isStaticAlloca()) {
            continue;
        }
        /* With no scope to free it, each turn of a loop takes more. */
        varies |= scopes.empty() && is_in_a_loop(local->getParent());
        if (!isa<ConstantInt>(local->getArraySize())) {
            varies = true;
            local->setOperand(0, ConstantInt::get(local->getArraySize()->getType(), 1));
        }
        local->moveBefore(function.getEntryBlock(), function.getEntryBlock().begin());
    }
    if (varies) {
        refuse(kernel,
               "has a variable-length array, such as `int a[n]`, which a GPU's stack cannot "
               "hold. Give it a constant length, such as `int a[MAX_N]`, or pass the kernel "
               "an array with a part for each item.");
    }
    for (IntrinsicInst *call : scopes) {
        call->replaceAllUsesWith(PoisonValue::get(call->getType()));
        call->eraseFromParent();
    }
}

/* LLVM would call routines for these that a GPU lacks, and crash. */
inline void check_numbers(const Function &kernel, Function &function) {
    auto is_wide = [](const Value *value) { return value->getType()->getScalarSizeInBits() > 64; };
    auto is_float = [](const Value *value) { return value->getType()->isFPOrFPVectorTy(); };
    for (const Instruction &each : instructions(function)) {
        SmallVector<const Value *> values(each.operand_values());
        values.push_back(&each);
        if (isa<BinaryOperator, CmpInst, CastInst, CallBase>(each) && !isa<BitCastInst>(each) &&
            any_of(values, is_wide) && any_of(values, is_float)) {
            refuse(kernel, "computes with long double, or converts a 128-bit integer to or from a "
                           "float, which a GPU cannot. Use double, or ferry_sum_exact().");
            exit(EXIT_FAILURE);
        }
    }
}

inline void note_if_constant(GlobalVariable &variable) {
    if (!variable.isConstant()) {
        return;
    }
    if (!variable.hasLocalLinkage()) {
        add_note(*variable.getParent(), "ferry_constant_" + variable.getName());
    } else if (!variable.getName().starts_with("__const.")) {
        variable.setName("__const." + variable.getName().str());
    }
}

inline void check_variable(const Function &kernel, GlobalVariable &variable) {
    enum { shared_memory = 3 };
    if (variable.isDeclaration() && variable.getAddressSpace() != shared_memory) {
        refuse(kernel,
               "uses the variable '" + demangle(variable.getName()) +
                   "', which the GPU does not have. Put its definition between `#pragma omp "
                   "begin declare target` and `#pragma omp end declare target`, in a file "
                   "that is compiled with Ferry's flags; or pass it as an argument.");
    }
    note_if_constant(variable);
}

inline void finish_regions(Module &module) {
    withdraw_unsafe_copies(module);
    for (Function *copy : copies_of_regions(module)) {
        note_effects(*copy);
    }
    for (const auto &kernels : {regions_of(module), copies_of_regions(module)}) {
        for (Function *kernel : kernels) {
            for (Constant *reached : reached_from(*kernel)) {
                auto *variable = dyn_cast<GlobalVariable>(reached);
                if (variable != nullptr && !variable->getName().starts_with("__omp_")) {
                    note_if_constant(*variable);
                }
            }
        }
    }
}

inline void finish_kernels(Module &module) {
    for (Function *kernel : kernels_of(module)) {
        if (kernel->hasFnAttribute("omp_target_thread_limit")) {
            inline_calls(*kernel);
        }
        for (Constant *reached : reached_from(*kernel)) {
            if (auto *variable = dyn_cast<GlobalVariable>(reached)) {
                check_variable(*kernel, *variable);
            } else if (auto *function = dyn_cast<Function>(reached)) {
                fix_frame(*kernel, *function);
                check_numbers(*kernel, *function);
                if (calls_through_pointers(function)) {
                    add_note(module, "ferry_calls_pointers_" + kernel->getName());
                }
            }
        }
    }
}

} // namespace ferry

#endif
