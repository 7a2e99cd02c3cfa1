/* Defines the functions of libm that GPU code calls and that nothing else has defined. */
#ifndef FERRY_PLUGIN_LIBM_H
#define FERRY_PLUGIN_LIBM_H

#include "library.h"

namespace ferry {

FERRY_EMBED_BITCODE(complex)
FERRY_EMBED_BITCODE(real)

/* The function of libm that a call means, if the GPU has no instruction for it. Clang makes an
 * intrinsic of a builtin, and of a function that was declared without <math.h>. */
inline std::string libm_name(const Function &intrinsic, const Function &caller) {
    static const StringSet<> missing = {"acos",  "asin", "atan",  "cos",    "cosh",    "exp",
                                        "exp10", "exp2", "ldexp", "llrint", "llround", "log",
                                        "log10", "log2", "lrint", "lround", "pow",     "sin",
                                        "sinh",  "tan",  "tanh"};
    StringRef name = intrinsic.getName().split('.').second.split('.').first;
    if (!missing.contains(name)) {
        return "";
    }
    bool is_float = intrinsic.getArg(0)->getType()->isFloatTy();
    bool has_approximation = is_float && (name == "sin" || name == "cos") &&
                             caller.getFnAttribute("unsafe-fp-math").getValueAsBool();
    return has_approximation ? "" : (name + (is_float ? "f" : "")).str();
}

inline void supply(Library &library, Function &missing) {
    if (!missing.isIntrinsic()) {
        if (library.type_of(missing.getName()) == missing.getFunctionType()) {
            missing.replaceAllUsesWith(library.declare(missing.getName()).getCallee());
            missing.eraseFromParent();
        }
        return;
    }
    for (User *user : make_early_inc_range(missing.users())) {
        auto *call = cast<CallBase>(user);
        std::string name = libm_name(missing, *call->getFunction());
        if (library.type_of(name) == missing.getFunctionType()) {
            call->setCalledFunction(library.declare(name));
        }
    }
}

inline void complete_libm(Module &module) {
    for (StringRef bitcode : {complex_bitcode(module), real_bitcode(module)}) {
        Library library(module, bitcode, "ferry_gpu_");
        for (Function &function : make_early_inc_range(module)) {
            if (function.isDeclaration() && !function.use_empty()) {
                supply(library, function);
            }
        }
        library.link();
    }
}

} // namespace ferry

#endif
