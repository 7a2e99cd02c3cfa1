/* For `distribute parallel for`, Clang makes a loop over a team's chunks, and in it one over a
 * thread's share of the chunk. If a chunk has an iteration for each thread, the second never turns,
 * and only costs registers. */
#ifndef FERRY_PLUGIN_CHUNKS_H
#define FERRY_PLUGIN_CHUNKS_H

#include "calls.h"
#include "link/schedules.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

namespace ferry {

inline Value *without_casts(Value *value) {
    while (auto *conversion = dyn_cast<CastInst>(value)) {
        value = conversion->getOperand(0);
    }
    return value;
}

/* A call that begins a static schedule. */
class Schedule {
  public:
    /* It is null unless the kernel has exactly one for that construct. */
    Schedule(Function &kernel, StringRef construct) {
        std::vector<CallBase *> calls = instructions_of<CallBase>(kernel);
        erase_if(calls, [construct](CallBase *each) {
            return !is_runtime_call(*each) || !callee_of(*each)->getName().starts_with(
                                                  ("__kmpc_" + construct + "_static_init_").str());
        });
        call = calls.size() == 1 ? calls.front() : nullptr;
    }

    bool is(unsigned kind, uint64_t chunk) const {
        using namespace PatternMatch;
        uint64_t own_kind = 0;
        return call != nullptr &&
               match(call->getArgOperand(kind_operand), m_ConstantInt(own_kind)) &&
               (own_kind & schedule_mask) == kind &&
               match(call->getArgOperand(chunk_operand), m_SpecificInt(chunk));
    }

    /* The bounds that it is given, or null. */
    Value *first() const {
        return given(lower_operand);
    }
    Value *last() const {
        return given(upper_operand);
    }

    /* Makes it leave the upper bound as it was given, and not set that of the first chunk. */
    void keep_last() const {
        IRBuilder<> builder(call);
        Value *upper = call->getArgOperand(upper_operand);
        Value *value = builder.CreateLoad(call->getArgOperand(chunk_operand)->getType(), upper);
        IRBuilder<>(call->getNextNode()).CreateStore(value, upper);
    }

    /* The counter, if `condition` tests one that the stride has just been added to, or null. */
    PHINode *counter_tested_by(Value *condition) const {
        auto *test = dyn_cast<ICmpInst>(condition);
        for (unsigned side = 0; test != nullptr && side < 2; side++) {
            auto *sum = dyn_cast<AddOperator>(without_casts(test->getOperand(side)));
            for (unsigned term = 0; sum != nullptr && term < 2; term++) {
                Value *stride = without_casts(sum->getOperand(term));
                if (isa<LoadInst>(stride) && reaches(*stride, stride_operand)) {
                    return dyn_cast<PHINode>(without_casts(sum->getOperand(1 - term)));
                }
            }
        }
        return nullptr;
    }

  private:
    enum {
        kind_operand = 2,
        lower_operand = 4,
        upper_operand = 5,
        stride_operand = 6,
        chunk_operand = 8
    };

    bool reaches(const Value &access, unsigned operand) const {
        return getLoadStorePointerOperand(&access)->stripPointerCasts() ==
               call->getArgOperand(operand)->stripPointerCasts();
    }

    Value *given(unsigned operand) const {
        for (Instruction *each = call; each != nullptr; each = each->getPrevNode()) {
            if (isa<StoreInst>(each) && reaches(*each, operand)) {
                return without_casts(each->getOperand(0));
            }
        }
        return nullptr;
    }

    CallBase *call;
};

/* The loop that has a region's own code. Its counter is null if it was not found. */
struct ThreadLoop {
    PHINode *counter = nullptr;
    Value *last = nullptr; /* of all teams */
    BasicBlock *chunk_start = nullptr;
    std::vector<BasicBlock *> blocks;
};

/* For a kernel whose parallel region always has all of its team's threads. If it finds the loop,
 * the team must have exactly `threads`. */
inline ThreadLoop remove_loop_in_chunk(Function &kernel, uint32_t threads) {
    const Schedule of_teams(kernel, "distribute");
    const Schedule of_threads(kernel, "for");
    if (!of_teams.is(teams_chunked, threads) || !of_threads.is(chunked, 1)) {
        return {};
    }
    /* A loop that is not within a chunk has bounds that stay the same. */
    const DominatorTree dominators(kernel);
    const LoopInfo loops(dominators);
    auto *end = dyn_cast_if_present<PHINode>(of_threads.last());
    const Loop *outer = end != nullptr ? loops.getLoopFor(end->getParent()) : nullptr;
    if (!isa_and_present<PHINode>(of_threads.first()) || outer == nullptr ||
        outer->getHeader() != end->getParent() || outer->getLoopPredecessor() == nullptr ||
        outer->getSubLoops().size() != 1) {
        return {};
    }
    Loop *inner = outer->getSubLoops().front();
    BasicBlock *latch = inner->getLoopLatch();
    auto *branch = latch != nullptr ? dyn_cast<BranchInst>(latch->getTerminator()) : nullptr;
    PHINode *counter = branch != nullptr && branch->isConditional() && inner->isLoopExiting(latch)
                           ? of_threads.counter_tested_by(branch->getCondition())
                           : nullptr;
    if (counter == nullptr || counter->getParent() != inner->getHeader()) {
        return {};
    }
    branch->setCondition(
        ConstantInt::getBool(kernel.getContext(), !inner->contains(branch->getSuccessor(0))));
    /* No thread can now pass the end of its chunk, so the end of the whole loop will do for it. */
    of_teams.keep_last();
    Value *last = end->getIncomingValueForBlock(outer->getLoopPredecessor());
    end->replaceAllUsesWith(last);
    return {counter, last, outer->getHeader(), inner->getBlocksVector()};
}

} // namespace ferry

#endif
