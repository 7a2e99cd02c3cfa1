/* Ferry launches kernels from its own copy of an image, which has its own copy of each variable. So
 * those kernels find a variable through a pointer, which Ferry sets to libomptarget's copy. */
#ifndef FERRY_PLUGIN_VARIABLES_H
#define FERRY_PLUGIN_VARIABLES_H

#include "facts.h"
#include "finish.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

namespace ferry {

class VariableRedirection {
  public:
    explicit VariableRedirection(Module &module) : module(module) {}

    void run() {
        GlobalVariable *list = module.getNamedGlobal(FERRY_VARIABLE_LIST);
        if (list == nullptr || list->isDeclaration()) {
            return;
        }
        SetVector<Function *> functions;
        for (const auto &kernels :
             {kernels_of(module), copies_of_regions(module), copy_other_regions()}) {
            for (Function *kernel : kernels) {
                const SmallVector<Function *> found = functions_to_redirect(*kernel);
                functions.insert(found.begin(), found.end());
            }
        }
        for (Function *function : functions) {
            redirect(*function);
        }
        if (!pointers.empty()) {
            list->setInitializer(make_list());
        }
    }

  private:
    enum { generic_memory = 0, global_memory = 1 };

    /* The address of a function differs between the copies too, so a kernel that calls through a
     * pointer keeps the variables themselves, and stays with libomptarget. */
    static SmallVector<Function *> functions_to_redirect(Function &kernel) {
        SmallVector<Function *> found;
        for (Constant *reached : reached_from(kernel)) {
            if (auto *function = dyn_cast<Function>(reached)) {
                if (function->hasAddressTaken(nullptr, false, true, true) ||
                    calls_through_pointers(function)) {
                    return {};
                }
                found.push_back(function);
            }
        }
        return found;
    }

    /* The originals keep their own code, for libomptarget. */
    std::vector<Function *> copy_other_regions() {
        std::vector<Function *> copies;
        for (Function *region : regions_of(module)) {
            if (module.getFunction((FERRY_REGION_COPY_PREFIX + region->getName()).str()) ==
                    nullptr &&
                any_of(reached_from(*region), may_change) &&
                !functions_to_redirect(*region).empty()) {
                ValueToValueMapTy values;
                copies.push_back(CloneFunction(region, values));
                make_kernel(*copies.back(), FERRY_REGION_REDIRECTED_PREFIX + region->getName(),
                            region->getFnAttributeAsParsedInteger("omp_target_thread_limit"));
            }
        }
        return copies;
    }

    static bool may_change(const Constant *constant) {
        const auto *variable = dyn_cast<GlobalVariable>(constant);
        return variable != nullptr && !variable->isConstant() && !variable->isDeclaration() &&
               variable->getAddressSpace() <= global_memory &&
               !variable->getName().starts_with("__omp_rtl_") &&
               !variable->getName().ends_with("_dynamic_environment");
    }

    /* A constant counts if it holds the address of a variable. */
    static SetVector<GlobalVariable *> variables_named_by(Function &function) {
        SetVector<Constant *> named;
        for (Instruction &each : instructions(function)) {
            add_constant_operands(named, each);
        }
        SetVector<GlobalVariable *> variables;
        for (size_t i = 0; i < named.size(); i++) {
            auto *variable = dyn_cast<GlobalVariable>(named[i]);
            if (!isa<GlobalValue>(named[i])) {
                add_constant_operands(named, *named[i]);
            } else if (variable != nullptr && variable->getAddressSpace() <= global_memory &&
                       any_of(reached_from(*variable), may_change)) {
                variables.insert(variable);
            }
        }
        return variables;
    }

    void redirect(Function &function) {
        for (GlobalVariable *variable : variables_named_by(function)) {
            convertUsersOfConstantsToInstructions({variable}, &function);
            IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
            LoadInst *loaded = builder.CreateLoad(builder.getPtrTy(), pointer_to(*variable));
            loaded->setMetadata(LLVMContext::MD_invariant_load,
                                MDNode::get(module.getContext(), {}));
            /* The cast lets LLVM choose the instructions for global memory. */
            Value *address = builder.CreateAddrSpaceCast(
                builder.CreateAddrSpaceCast(loaded, builder.getPtrTy(global_memory)),
                variable->getType());
            variable->replaceUsesWithIf(address, [&function](Use &use) {
                auto *user = dyn_cast<Instruction>(use.getUser());
                return user != nullptr && user->getFunction() == &function;
            });
        }
        /* LLVM 19 has made an instruction for each edge, but edges from one block must agree. */
        for (PHINode *phi : instructions_of<PHINode>(function)) {
            for (BasicBlock *from : phi->blocks()) {
                phi->setIncomingValueForBlock(from, phi->getIncomingValueForBlock(from));
            }
        }
    }

    Constant *generic_address(GlobalVariable &variable) const {
        return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
            &variable, PointerType::get(module.getContext(), generic_memory));
    }

    GlobalVariable *pointer_to(GlobalVariable &variable) {
        GlobalVariable *&pointer = pointers[&variable];
        if (pointer == nullptr) {
            Constant *address = generic_address(variable);
            pointer =
                new GlobalVariable(module, address->getType(), false, GlobalValue::InternalLinkage,
                                   address, FERRY_VARIABLE_POINTER_PREFIX + variable.getName());
            pointer->setExternallyInitialized(true);
        }
        return pointer;
    }

    GlobalVariable *make_list() {
        PointerType *word = PointerType::get(module.getContext(), generic_memory);
        SmallVector<Constant *> words;
        for (auto [variable, pointer] : pointers) {
            words.append({pointer, generic_address(*variable)});
        }
        words.append(2, ConstantPointerNull::get(word));
        Constant *entries = ConstantArray::get(ArrayType::get(word, words.size()), words);
        return new GlobalVariable(module, entries->getType(), true, GlobalValue::InternalLinkage,
                                  entries, "ferry_listed_variables");
    }

    Module &module;
    MapVector<GlobalVariable *, GlobalVariable *> pointers;
};

} // namespace ferry

#endif
