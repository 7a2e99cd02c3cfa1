/* Brings a kernel that takes one element of each array closer to the memory's bandwidth. Its items
 * have too few loads in flight, so each also asks the L2 cache for those of a later item. */
#ifndef FERRY_PLUGIN_ELEMENTWISE_H
#define FERRY_PLUGIN_ELEMENTWISE_H

#include "effects.h"
#include "streaming.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>

#include <optional>

namespace ferry {

/* How much a value grows from one thread to the next along x, in a kernel without loops. A prefetch
 * is only a hint, so this may overlook wrapping, and take either side of a branch. */
class Strides {
    using Stride = std::optional<int64_t>;
    DenseMap<const Value *, Stride> known;

    static Stride of_call(const IntrinsicInst &call) {
        switch (call.getIntrinsicID()) {
        case Intrinsic::nvvm_read_ptx_sreg_tid_x:
            return 1;
        case Intrinsic::nvvm_read_ptx_sreg_ctaid_x:
        case Intrinsic::nvvm_read_ptx_sreg_ntid_x:
            return 0;
        default:
            return {};
        }
    }

    Stride of_element(const GetElementPtrInst &element) const {
        Stride base = of(element.getPointerOperand());
        Stride index = element.getNumIndices() == 1 ? of(element.getOperand(1)) : Stride();
        auto size = static_cast<int64_t>(
            element.getDataLayout().getTypeAllocSize(element.getSourceElementType()));
        return base && index ? Stride(*base + *index * size) : Stride();
    }

    Stride of_operation(const BinaryOperator &operation) const {
        Stride left = of(operation.getOperand(0));
        Stride right = of(operation.getOperand(1));
        if (!left || !right || (*left == 0 && *right == 0)) {
            return left && right ? Stride(0) : Stride();
        }
        const auto *constant = dyn_cast<ConstantInt>(operation.getOperand(1));
        bool is_small = constant != nullptr && constant->getValue().ult(32);
        switch (operation.getOpcode()) {
        case Instruction::Add:
            return *left + *right;
        case Instruction::Sub:
            return *left - *right;
        case Instruction::Shl:
            return is_small ? Stride(*left << constant->getZExtValue()) : Stride();
        default:
            return {};
        }
    }

    Stride work_out(const Value *value) const {
        using namespace PatternMatch;
        const Value *narrow = nullptr;
        if (match(value, m_AShr(m_Shl(m_Value(narrow), m_SpecificInt(32)), m_ConstantInt()))) {
            /* an index of type int, perhaps with its scaling */
            uint64_t shift =
                cast<ConstantInt>(cast<Instruction>(value)->getOperand(1))->getZExtValue();
            Stride stride = of(narrow);
            return stride && shift <= 32 ? Stride(*stride << (32 - shift)) : Stride();
        }
        if (isa<CastInst>(value) || match(value, m_And(m_Value(), m_SpecificInt(UINT32_MAX)))) {
            return of(cast<Instruction>(value)->getOperand(0));
        }
        if (const auto *choice = dyn_cast<PHINode>(value)) {
            const auto *first =
                find_if(choice->incoming_values(), [this](const Value *each) { return of(each); });
            return first != choice->op_end() ? of(*first) : Stride();
        }
        if (const auto *call = dyn_cast<IntrinsicInst>(value)) {
            return of_call(*call);
        }
        if (const auto *element = dyn_cast<GetElementPtrInst>(value)) {
            return of_element(*element);
        }
        if (const auto *operation = dyn_cast<BinaryOperator>(value)) {
            return of_operation(*operation);
        }
        return {};
    }

  public:
    explicit Strides(Function &kernel) {
        for (const BasicBlock *block : ReversePostOrderTraversal<Function *>(&kernel)) {
            for (const Instruction &each : *block) {
                known.try_emplace(&each, work_out(&each));
            }
        }
    }

    Stride of(const Value *value) const {
        return isa<Argument, Constant>(value) ? Stride(0) : known.lookup(value);
    }
};

/* The loads of neighbouring elements, if the kernel makes no other loads but of one shared address,
 * and makes these all together. */
inline std::vector<LoadInst *> elementwise_loads(Function &kernel) {
    bool is_plain = count_loops(kernel) == 0 &&
                    none_of(instructions_of<CallBase>(kernel),
                            [](const CallBase *call) { return call->mayWriteToMemory(); });
    if (!is_plain) {
        return {};
    }
    const Strides strides(kernel);
    std::vector<LoadInst *> loads;
    for (LoadInst *load : instructions_of<LoadInst>(kernel)) {
        std::optional<int64_t> stride = strides.of(load->getPointerOperand());
        if (stride == 0) {
            continue;
        }
        auto size = static_cast<int64_t>(load->getDataLayout().getTypeAllocSize(load->getType()));
        if (stride != size || !load->isSimple() ||
            (!loads.empty() && loads[0]->getParent() != load->getParent())) {
            return {};
        }
        loads.push_back(load);
    }
    return loads;
}

inline void prefetch_elements(Function &kernel) {
    enum { bytes_ahead = 4096 << 10, least_distances = 8, line_bytes = 128 };
    std::vector<LoadInst *> loads = elementwise_loads(kernel);
    uint64_t bytes = 0;
    for (const LoadInst *load : loads) {
        bytes += load->getDataLayout().getTypeAllocSize(load->getType());
    }
    if (bytes == 0) {
        return;
    }
    auto distance = static_cast<uint32_t>(alignTo(bytes_ahead / bytes, line_bytes));
    Instruction *end = loads[0]->getParent()->getTerminator();
    IRBuilder<> builder(end);
    auto read = [&builder](Intrinsic::ID id) {
        return builder.CreateIntrinsic(builder.getInt32Ty(), id, {});
    };
    Value *width = read(Intrinsic::nvvm_read_ptx_sreg_ntid_x);
    Value *items = builder.CreateMul(read(Intrinsic::nvvm_read_ptx_sreg_nctaid_x), width);
    Value *before = builder.CreateMul(read(Intrinsic::nvvm_read_ptx_sreg_ctaid_x), width);
    Value *is_long = builder.CreateICmpUGT(items, builder.getInt32(least_distances * distance));
    Value *has_later =
        builder.CreateICmpUGT(builder.CreateSub(items, before), builder.getInt32(distance));
    builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(builder.CreateAnd(is_long, has_later), end, false));
    for (LoadInst *load : loads) {
        Value *later =
            builder.CreateConstGEP1_64(load->getType(), load->getPointerOperand(), distance);
        add_prefetch(builder, builder.CreateAddrSpaceCast(later, builder.getPtrTy()));
    }
}

/* The distance was measured on sm_90 alone. */
inline void speed_up_elementwise(Module &module) {
    for (Function *kernel : kernels_of(module)) {
        if (kernel->getFnAttribute("target-cpu").getValueAsString().starts_with("sm_90")) {
            prefetch_elements(*kernel);
        }
    }
}

} // namespace ferry

#endif
