/* The files of ../support, which the plugin holds as bitcode. */
#ifndef FERRY_PLUGIN_LIBRARY_H
#define FERRY_PLUGIN_LIBRARY_H

#include "kernels.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

/* Defines NAME_bitcode(), from NAME.bc in the compiler's working directory. */
#define FERRY_EMBED_BITCODE(name)                                                                  \
    __asm__(".pushsection .rodata\n.balign 16\nferry_" #name "_begin:\n.incbin \"" #name           \
            ".bc\"\nferry_" #name "_end:\n.popsection");                                           \
    extern "C" __attribute__((visibility("hidden"))) const char ferry_##name##_begin[],            \
        ferry_##name##_end[];                                                                      \
    inline StringRef name##_bitcode() {                                                            \
        return {ferry_##name##_begin, size_t(ferry_##name##_end - ferry_##name##_begin)};          \
    }

namespace ferry {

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
