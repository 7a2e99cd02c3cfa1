/* For `distribute parallel for`, Clang makes a loop over a team's chunks, and in it one over a
 * thread's share of the chunk. If a chunk has an iteration for each thread, the second never turns,
 * and only costs registers. */
#ifndef FERRY_PLUGIN_CHUNKS_H
#define FERRY_PLUGIN_CHUNKS_H

#include "calls.h"
#include "library.h"
#include "link/schedules.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

namespace ferry {

constexpr StringLiteral team_size_routine = "__kmpc_get_hardware_num_threads_in_block";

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

    /* Its chunk, if it is of that kind. Else null. */
    Value *chunk_of(unsigned kind) const {
        const auto *own =
            call != nullptr ? dyn_cast<ConstantInt>(call->getArgOperand(kind_operand)) : nullptr;
        return own != nullptr && (own->getZExtValue() & schedule_mask) == kind
                   ? without_casts(call->getArgOperand(chunk_operand))
                   : nullptr;
    }

    void set_chunk(FunctionCallee giver) const {
        IRBuilder<> builder(call);
        Type *type = call->getArgOperand(chunk_operand)->getType();
        call->setArgOperand(chunk_operand, builder.CreateZExt(builder.CreateCall(giver), type));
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

/* Whether it is Clang's default, which is `most_threads` where that is known. A launch may have
 * fewer, and the chunk then shrinks with it, so the kernel must not be able to tell. */
inline bool is_size_of_team(Value *chunk, Function &kernel, uint32_t most_threads) {
    using namespace PatternMatch;
    return chunk != nullptr && (is_contained(calls_of(kernel, team_size_routine), chunk) ||
                                (match(chunk, m_SpecificInt(most_threads)) &&
                                 calls_of(kernel, "omp_get_team_num").empty() &&
                                 calls_of(kernel, "omp_get_thread_num").empty()));
}

/* For a kernel whose parallel region always has all of its team's threads. */
inline ThreadLoop remove_loop_in_chunk(Function &kernel, uint32_t most_threads, Library &runtime) {
    using namespace PatternMatch;
    const Schedule of_teams(kernel, "distribute");
    const Schedule of_threads(kernel, "for");
    const auto *share = dyn_cast_if_present<ConstantInt>(of_threads.chunk_of(chunked));
    if (!is_size_of_team(of_teams.chunk_of(teams_chunked), kernel, most_threads) ||
        share == nullptr || !share->isOne()) {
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
    Instruction *branch = latch != nullptr ? latch->getTerminator() : nullptr;
    Value *condition = nullptr;
    BasicBlock *if_true = nullptr;
    BasicBlock *if_false = nullptr;
    const bool may_leave = branch != nullptr && inner->isLoopExiting(latch) &&
                           match(branch, m_Br(m_Value(condition), if_true, if_false));
    PHINode *counter = may_leave ? of_threads.counter_tested_by(condition) : nullptr;
    if (counter == nullptr || counter->getParent() != inner->getHeader()) {
        return {};
    }
    of_teams.set_chunk(runtime.declare(team_size_routine));
    branch->replaceUsesOfWith(condition,
                              ConstantInt::getBool(kernel.getContext(), inner->contains(if_false)));
    /* No thread can now pass the end of its chunk, so the end of the whole loop will do for it. */
    of_teams.keep_last();
    Value *last = end->getIncomingValueForBlock(outer->getLoopPredecessor());
    end->replaceAllUsesWith(last);
    return {counter, last, outer->getHeader(), inner->getBlocksVector()};
}

} // namespace ferry

#endif
