/* Keeps NVIDIA's assembler from converting a float to an integer where its low bits are stored.
 *
 * It does that if the instruction that made the float and a narrower store share a register. From
 * LLVM 21 on they can, and before that only for 16-bit floats. A move between them costs nothing.
 */
#ifndef FERRY_PLUGIN_FLOAT_BITS_H
#define FERRY_PLUGIN_FLOAT_BITS_H

#include "kernels.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

namespace ferry {

/* The size of the largest float in `type` that could be converted, or 0. */
/* NOLINTNEXTLINE(misc-no-recursion): types nest */
inline uint64_t endangered_bytes(Type *type) {
    if (type->is16bitFPTy() ||
        (LLVM_VERSION_MAJOR >= 21 && (type->isFloatTy() || type->isDoubleTy()))) {
        return type->getScalarSizeInBits() / 8;
    }
    uint64_t most = 0;
    for (Type *part : type->subtypes()) {
        most = std::max(most, endangered_bytes(part));
    }
    return most;
}

inline bool has_packed_part(Type *type) {
    auto *record = dyn_cast<StructType>(type);
    return (record != nullptr && record->isPacked()) || any_of(type->subtypes(), has_packed_part);
}

/* The same value, with each of those floats in a new register. */
/* NOLINTNEXTLINE(misc-no-recursion) */
inline Value *moved(IRBuilder<> &builder, Value *value) {
    Type *type = value->getType();
    uint64_t bytes = endangered_bytes(type);
    if (bytes == 0 || isa<Constant>(value)) {
        return value;
    }
    if (auto *vector = dyn_cast<FixedVectorType>(type)) {
        for (unsigned i = 0; i < vector->getNumElements(); i++) {
            Value *part = moved(builder, builder.CreateExtractElement(value, i));
            value = builder.CreateInsertElement(value, part, i);
        }
        return value;
    }
    if (type->isAggregateType()) {
        for (unsigned i = 0; ExtractValueInst::getIndexedType(type, i) != nullptr; i++) {
            Value *whole = value;
            value = builder.CreateInsertValue(
                whole, moved(builder, builder.CreateExtractValue(whole, i)), i);
        }
        return value;
    }
    const char *narrow = bytes == 4 ? "=f,f" : "=h,h";
    const char *registers = bytes == 8 ? "=d,d" : narrow;
    CallInst *move = builder.CreateCall(
        InlineAsm::get(FunctionType::get(type, {type}, false),
                       "mov.b" + std::to_string(8 * bytes) + " $0, $1;", registers, false),
        {value});
    /* Without these, the stores around it could not be merged. */
    move->setDoesNotAccessMemory();
    move->setDoesNotThrow();
    move->addFnAttr(Attribute::WillReturn);
    return move;
}

/* The code generator stores in pieces what is not aligned, arguments and results included. It may
 * also pass the value of any store on to a narrower load. */
inline bool may_store_in_pieces(const Use &use) {
    const User *user = use.getUser();
    return isa<StoreInst, BitCastInst>(user) ||
           (isa<CallBase, ReturnInst>(user) && has_packed_part(use->getType()));
}

inline void keep_float_bits(Module &module) {
    for (Function &function : module) {
        for (Instruction *each : instructions_of<Instruction>(function)) {
            IRBuilder<> builder(each);
            for (Use &use : each->operands()) {
                if (may_store_in_pieces(use)) {
                    use.set(moved(builder, use.get()));
                }
            }
        }
    }
}

} // namespace ferry

#endif
