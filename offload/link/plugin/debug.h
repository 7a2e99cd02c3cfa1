/* Makes debug information acceptable to the assembler. */
#ifndef FERRY_PLUGIN_DEBUG_H
#define FERRY_PLUGIN_DEBUG_H

#include "kernels.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>

namespace ferry {

/* PTX allows no dot in a name. LLVM replaces them too, but only after full debug information has
 * taken the old names. */
inline void replace_dots(Module &module) {
    for (GlobalVariable &variable : module.globals()) {
        if (variable.hasLocalLinkage() && variable.getName().contains('.')) {
            SmallVector<StringRef> parts;
            variable.getName().split(parts, '.');
            variable.setName(join(parts, "_$_"));
        }
    }
}

/* The assembler refuses to optimise code with full debug information, which -O0 -g gives an object.
 * This leaves what -O2 -g would have. */
inline void keep_only_lines(Module &module) {
    if (none_of(module.debug_compile_units(), [](const DICompileUnit *unit) {
            return unit->getEmissionKind() != DICompileUnit::DebugDirectivesOnly;
        })) {
        return;
    }
    stripNonLineTableDebugInfo(module);
    DebugInfoFinder found;
    found.processModule(module);
    module.getNamedMetadata("llvm.dbg.cu")->clearOperands();

    /* A unit's kind cannot be changed. */
    DenseMap<DICompileUnit *, DICompileUnit *> units;
    for (DICompileUnit *unit : found.compile_units()) {
        DIBuilder builder(module);
        units[unit] = builder.createCompileUnit(unit->getSourceLanguage(), unit->getFile(),
                                                unit->getProducer(), true, "", 0, "",
                                                DICompileUnit::DebugDirectivesOnly);
        builder.finalize();
    }
    for (DISubprogram *function : found.subprograms()) {
        if (function->getUnit() != nullptr) {
            function->replaceUnit(units[function->getUnit()]);
        }
    }
}

} // namespace ferry

#endif
