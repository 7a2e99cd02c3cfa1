/* Finds the program's own regions, and writes what core/region_facts.h describes. */
#ifndef FERRY_PLUGIN_FACTS_H
#define FERRY_PLUGIN_FACTS_H

#include "core/region_facts.h"
#include "kernels.h"

#include <llvm/Analysis/CaptureTracking.h>

namespace ferry {

inline std::vector<Function *> regions_of(Module &module) {
    std::vector<Function *> regions;
    for (Function &function : module) {
        StringRef name = function.getName();
        if (!function.isDeclaration() && function.hasFnAttribute("kernel") &&
            name.starts_with("__omp_offloading_") && !name.contains("ferry_detail_") &&
            !name.contains("_ferry_probe")) {
            regions.push_back(&function);
        }
    }
    return regions;
}

inline std::vector<Function *> copies_of_regions(Module &module) {
    std::vector<Function *> copies;
    for (Function &function : module) {
        if (function.getName().starts_with(FERRY_REGION_COPY_PREFIX "__omp_offloading_")) {
            copies.push_back(&function);
        }
    }
    return copies;
}

inline ferry_region_facts facts_without_copy(uint32_t parameters) {
    ferry_region_facts facts{};
    facts.parameters = parameters;
    return facts;
}

inline void note_facts(Module &module, StringRef region, ferry_region_facts facts,
                       StringRef obstacle) {
    copy(obstacle.take_front(sizeof facts.obstacle - 1), facts.obstacle);
    Constant *bytes = ConstantDataArray::getString(
        module.getContext(), {reinterpret_cast<const char *>(&facts), sizeof facts}, false);
    auto *note = cast<GlobalVariable>(
        module.getOrInsertGlobal((FERRY_REGION_FACTS_PREFIX + region).str(), bytes->getType()));
    note->setConstant(true);
    note->setInitializer(bytes);
}

inline ferry_region_facts noted_facts(const Module &module, StringRef region) {
    const GlobalVariable *note = module.getNamedGlobal((FERRY_REGION_FACTS_PREFIX + region).str());
    ferry_region_facts facts{};
    copy(cast<ConstantDataArray>(note->getInitializer())->getRawDataValues(),
         reinterpret_cast<char *>(&facts));
    return facts;
}

inline StringRef region_of_copy(const Function &copy) {
    return copy.getName().drop_front(strlen(FERRY_REGION_COPY_PREFIX));
}

inline Argument *scratch_of(Function &kernel) {
    return kernel.getArg(ferry_scratch_word(kernel.arg_size()));
}

/* Without the attribute "kernel", OpenMP's optimiser leaves it alone. */
inline void make_kernel(Function &copy, const Twine &name, uint32_t max_threads) {
    LLVMContext &context = copy.getContext();
    copy.setName(name);
    copy.setLinkage(GlobalValue::ExternalLinkage);
    copy.setComdat(nullptr);
    copy.removeFnAttr("kernel");
    copy.removeParamAttr(scratch_of(copy)->getArgNo(),
                         Attribute::NoAlias); /* other teams write its scratch */
    if (LLVM_VERSION_MAJOR >= 21) {
        return; /* its calling convention and its attributes say the rest */
    }
    auto annotate = [&](StringRef property, uint32_t value) {
        Constant *number = ConstantInt::get(Type::getInt32Ty(context), value);
        copy.getParent()
            ->getOrInsertNamedMetadata("nvvm.annotations")
            ->addOperand(
                MDNode::get(context, {ValueAsMetadata::get(&copy), MDString::get(context, property),
                                      ValueAsMetadata::get(number)}));
    };
    annotate("kernel", 1);
    if (max_threads > 0) {
        annotate("maxntidx", max_threads);
    }
}

/* Marks a copy with locals that Clang would have put where other threads can reach them. */
constexpr StringLiteral has_shareable_locals = "ferry-shareable-locals";

inline bool may_escape(const Value *pointer) {
#if LLVM_VERSION_MAJOR >= 21
    return PointerMayBeCaptured(pointer, true);
#else
    return PointerMayBeCaptured(pointer, true, true);
#endif
}

/* A copy has such locals on its stack. Only once it is optimised is it known whether the address of
 * one gets out. */
inline void withdraw_unsafe_copies(Module &module) {
    for (Function *copy : copies_of_regions(module)) {
        if (copy->hasFnAttribute(has_shareable_locals) &&
            any_of(instructions_of<AllocaInst>(*copy), may_escape)) {
            note_facts(module, region_of_copy(*copy), facts_without_copy(copy->arg_size()),
                       "its threads may share a local variable");
        }
    }
}

} // namespace ferry

#endif
