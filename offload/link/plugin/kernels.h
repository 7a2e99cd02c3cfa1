/* Finds Ferry's kernels in a module, and reports what is wrong with one. */
#ifndef FERRY_PLUGIN_KERNELS_H
#define FERRY_PLUGIN_KERNELS_H

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/TargetParser/Triple.h>

#include <vector>

namespace ferry {

using namespace llvm;

inline bool is_nvidia(const Module &module) {
    return Triple(module.getTargetTriple()).isNVPTX();
}

/* A region is named after the function around it, which detail/kernel/generate.h gives this
 * parameter. */
inline std::vector<Function *> kernels_of(Module &module) {
    std::vector<Function *> kernels;
    for (Function &function : module) {
        if (!function.isDeclaration() && !function.hasLocalLinkage() &&
            function.getName().starts_with("__omp_offloading_") &&
            function.getName().contains("ferry_detail_gpu_launch")) {
            kernels.push_back(&function);
        }
    }
    return kernels;
}

/* The name of the user's function, from ...ferry_detail_NAME_gpu24P... */
inline StringRef name_of_kernel(const Function &kernel) {
    StringRef name = kernel.getName().split("ferry_detail_").second;
    return name.rsplit("ferry_detail_gpu_launch").first.rsplit("_gpu").first;
}

/* The link fails once the pipeline has run. */
inline void refuse(const Function &kernel, const Twine &reason) {
    kernel.getContext().emitError("Ferry's kernel '" + name_of_kernel(kernel) + "' " + reason);
}

/* A copy, so that the caller may change the function meanwhile. */
template <typename Kind> std::vector<Kind *> instructions_of(Function &function) {
    std::vector<Kind *> found;
    for (Instruction &instruction : instructions(function)) {
        if (auto *each = dyn_cast<Kind>(&instruction)) {
            found.push_back(each);
        }
    }
    return found;
}

/* Also where the call's type is not the function's. */
inline Function *callee_of(const CallBase &call) {
    return dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
}

} // namespace ferry

#endif
