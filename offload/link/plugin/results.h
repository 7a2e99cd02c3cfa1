/* A reduction's last step adds to the original variable. Reading that from the host takes a
 * microsecond, so a launch may pass its value in place of the pointer. */
#ifndef FERRY_PLUGIN_RESULTS_H
#define FERRY_PLUGIN_RESULTS_H

#include "facts.h"
#include "library.h"

#include <llvm/IR/IRBuilder.h>

namespace ferry {

/* Returns false, with nothing changed, unless it is a number that is loaded and then stored. */
inline bool allow_by_value(Argument &result, Library &runtime) {
    LoadInst *load = nullptr;
    StoreInst *store = nullptr;
    for (User *user : result.users()) {
        load = isa<LoadInst>(user) ? cast<LoadInst>(user) : load;
        store = isa<StoreInst>(user) ? cast<StoreInst>(user) : store;
    }
    if (!result.hasNUses(2) || load == nullptr || store == nullptr || !load->isSimple() ||
        store->getPointerOperand() != &result || load->getParent() != store->getParent() ||
        !load->comesBefore(store) || getLoadStoreType(store) != load->getType()) {
        return false;
    }
    const unsigned bits = load->getType()->getScalarSizeInBits();
    if (load->getType()->isVectorTy() || !is_contained({8U, 16U, 32U, 64U}, bits)) {
        return false;
    }
    Function &kernel = *result.getParent();
    IRBuilder<> builder(load);
    Value *word = builder.CreateCall(runtime.declare("read_result"),
                                     {scratch_of(kernel), &result, builder.getInt32(bits / 8)});
    Value *number = builder.getInt32(result.getArgNo() - ferry_first_argument_word);
    store->setOperand(StoreInst::getPointerOperandIndex(),
                      builder.CreateCall(runtime.declare("place_of_result"),
                                         {scratch_of(kernel), &result, number}));
    load->replaceAllUsesWith(
        builder.CreateBitCast(builder.CreateTrunc(word, builder.getIntNTy(bits)), load->getType()));
    load->eraseFromParent();
    /* They would let the optimiser load through it in any case. */
    kernel.setAttributes(
        kernel.getAttributes().removeParamAttributes(kernel.getContext(), result.getArgNo()));
    return true;
}

} // namespace ferry

#endif
