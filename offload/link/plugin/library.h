/* The files of ../support, which the plugin holds as bitcode. */
#ifndef FERRY_PLUGIN_LIBRARY_H
#define FERRY_PLUGIN_LIBRARY_H

#include "kernels.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

/* Defines NAME_bitcode(), from each NAME_ARCH.bc in the compiler's working directory. */
#define FERRY_EMBED_ONE(name, arch)                                                                \
    __asm__(".pushsection .rodata\n.balign 16\nferry_" #name #arch "_begin:\n.incbin \"" #name     \
            "_" #arch ".bc\"\nferry_" #name #arch "_end:\n.popsection");                           \
    extern "C" __attribute__((visibility("hidden"))) const char ferry_##name##arch##_begin[],      \
        ferry_##name##arch##_end[];
#define FERRY_LIST_ONE(name, arch)                                                                 \
    {{ferry_##name##arch##_begin, size_t(ferry_##name##arch##_end - ferry_##name##arch##_begin)},  \
     #arch},
#define FERRY_EMBED_BITCODE(name)                                                                  \
    FERRY_EACH_ARCH(FERRY_EMBED_ONE, name)                                                         \
    inline StringRef name##_bitcode(const Module &module) {                                        \
        return bitcode_for(module, {FERRY_EACH_ARCH(FERRY_LIST_ONE, name)});                       \
    }

namespace ferry {

/* A program may add an architecture of its own, which gets the oldest code of its maker. Each
 * buffer's name is its architecture. */
inline StringRef bitcode_for(const Module &module, ArrayRef<MemoryBufferRef> built) {
    StringRef chosen;
    for (MemoryBufferRef each : built) {
        StringRef arch = each.getBufferIdentifier();
        bool is_exact = any_of(module, [arch](const Function &function) {
            return function.hasFnAttribute("kernel") &&
                   function.getFnAttribute("target-cpu").getValueAsString() == arch;
        });
        if (is_exact || (chosen.empty() && arch.starts_with("sm_") == is_nvidia(module))) {
            chosen = each.getBuffer();
        }
    }
    return chosen;
}

class Library {
  public:
    /* Its functions are called `prefix`, then the name of what each stands for. */
    Library(Module &program, StringRef bitcode, StringRef prefix)
        : program(program), prefix(prefix),
          library(cantFail(getLazyBitcodeModule({bitcode, prefix}, program.getContext()))) {}

    /* The type of the function that stands for `name`, or null. */
    FunctionType *type_of(StringRef name) const {
        Function *function = library->getFunction((prefix + name).str());
        return function != nullptr ? function->getFunctionType() : nullptr;
    }

    FunctionCallee declare(StringRef name) {
        is_used = true;
        return program.getOrInsertFunction((prefix + name).str(), type_of(name));
    }

    /* Gives the program a private copy of all that was declared. This ends the library's use. */
    void link() {
        if (!is_used) {
            return;
        }
        cantFail(library->materializeMetadata());
        /* These could conflict with the program's. */
        if (NamedMDNode *flags = library->getModuleFlagsMetadata()) {
            flags->clearOperands();
        }
        Linker::linkModules(program, std::move(library), Linker::LinkOnlyNeeded, hide);
    }

  private:
    static void hide(Module &module, const StringSet<> &names) {
        for (const auto &name : names) {
            GlobalValue *value = module.getNamedValue(name.getKey());
            if (value != nullptr && !value->isDeclaration() && !value->hasAppendingLinkage()) {
                value->setLinkage(GlobalValue::InternalLinkage);
            }
        }
    }

    Module &program;
    StringRef prefix;
    std::unique_ptr<Module> library;
    bool is_used = false;
};

} // namespace ferry

#endif
