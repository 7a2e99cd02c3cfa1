/* Brings a loop with a short body closer to the memory's bandwidth. */
#ifndef FERRY_PLUGIN_STREAMING_H
#define FERRY_PLUGIN_STREAMING_H

#include "chunks.h"
#include "library.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ferry {

/* It never faults, and its assembly is the one that effects.h knows. */
inline void add_prefetch(IRBuilder<> &builder, Value *address) {
    auto *type = FunctionType::get(builder.getVoidTy(), address->getType(), false);
    CallInst *call =
        builder.CreateCall(InlineAsm::get(type, "prefetch.L2 [$0];", "l", true), address);
    call->setOnlyAccessesInaccessibleMemory();
    call->setDoesNotThrow();
#if LLVM_VERSION_MAJOR >= 21
    call->addParamAttr(0, Attribute::getWithCaptureInfo(call->getContext(), CaptureInfo::none()));
#else
    call->addParamAttr(0, Attribute::NoCapture);
#endif
}

/* The array, if the access is to `array[counter]`. Else null. */
inline Argument *array_at_counter(Instruction &access, const ThreadLoop &loop) {
    auto *element = dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(&access));
    const DataLayout &layout = access.getDataLayout();
    return element != nullptr && element->getNumIndices() == 1 &&
                   without_casts(element->getOperand(1)) == loop.counter &&
                   layout.getTypeAllocSize(element->getSourceElementType()) ==
                       layout.getTypeAllocSize(getLoadStoreType(&access))
               ? dyn_cast<Argument>(element->getPointerOperand()->stripPointerCasts())
               : nullptr;
}

/* Accesses at any other index begin or end inside a cache line. */
inline bool is_aligned(const ThreadLoop &loop) {
    return all_of(loop.blocks, [&loop](BasicBlock *block) {
        return all_of(*block, [&loop](Instruction &each) {
            const Value *pointer = getLoadStorePointerOperand(&each);
            return pointer == nullptr || array_at_counter(each, loop) != nullptr ||
                   isa<Argument, Constant>(pointer->stripInBoundsConstantOffsets()) ||
                   isa<AllocaInst>(getUnderlyingObject(pointer));
        });
    });
}

/* A thread has only one iteration's loads in flight. So in a long loop it also asks the L2 cache
 * for what a later iteration will read. Strided loads got slower by that. */
inline void prefetch_arrays(const ThreadLoop &loop) {
    enum { bytes_ahead = 1536 << 10, least_distances = 16, line_bytes = 128 };
    BasicBlock &body = *loop.counter->getParent(); /* the part that every iteration runs */
    MapVector<Argument *, LoadInst *> loads;
    uint64_t bytes = 0;
    for (Instruction &each : body) {
        auto *load = dyn_cast<LoadInst>(&each);
        if (load != nullptr && load->isSimple() && array_at_counter(each, loop) != nullptr &&
            loads.insert({array_at_counter(each, loop), load}).second) {
            bytes += load->getDataLayout().getTypeAllocSize(load->getType());
        }
    }
    if (loads.empty()) {
        return;
    }
    const uint64_t distance = alignTo(bytes_ahead / bytes, line_bytes);
    IRBuilder<> builder(body.getTerminator());
    Value *last = builder.CreateZExt(loop.last, builder.getInt64Ty());
    Value *end = builder.CreateSelect(
        builder.CreateICmpUGT(last, builder.getInt64(least_distances * distance)),
        builder.CreateSub(last, builder.getInt64(distance)), builder.getInt64(0));
    Value *is_wanted =
        builder.CreateICmpULT(builder.CreateZExt(loop.counter, builder.getInt64Ty()), end);
    builder.SetInsertPoint(SplitBlockAndInsertIfThen(is_wanted, body.getTerminator(), false));
    for (auto [array, load] : loads) {
        add_prefetch(builder, builder.CreateConstGEP1_64(load->getType(), load->getPointerOperand(),
                                                         distance));
    }
}

/* Warps that drift apart each fetch the cache lines between them, so a barrier keeps a team's
 * together. The distance of a prefetch was measured on sm_90 alone, where it slows a reduction. */
inline void speed_up_streaming(const ThreadLoop &loop, Library &runtime, bool reduces) {
    const Function &kernel = *loop.counter->getFunction();
    if (!is_aligned(loop)) {
        IRBuilder<>(loop.chunk_start, loop.chunk_start->getFirstInsertionPt())
            .CreateCall(runtime.declare("__kmpc_barrier"));
    } else if (!reduces &&
               kernel.getFnAttribute("target-cpu").getValueAsString().starts_with("sm_90")) {
        prefetch_arrays(loop);
    }
}

} // namespace ferry

#endif
