/* Gives each of the program's own regions a copy that needs no device runtime, or notes why not.
 * The original stays as it is, for libomptarget.
 *
 * All that calls the runtime is inlined into the copy, and those calls then go to
 * ../support/region.c. */
#ifndef FERRY_PLUGIN_REGIONS_H
#define FERRY_PLUGIN_REGIONS_H

#include "calls.h"
#include "chunks.h"
#include "division.h"
#include "effects.h"
#include "facts.h"
#include "library.h"
#include "link/schedules.h"
#include "reductions.h"
#include "results.h"
#include "streaming.h"
#include "team.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <functional>

namespace ferry {

FERRY_EMBED_BITCODE(region)

/* LLVM warns of each `simd` loop that it has not vectorised, and the original's warning is enough.
 */
inline void drop_vector_hints(Function &function) {
    DenseMap<MDNode *, MDNode *> without;
    for (BasicBlock &block : function) {
        Instruction *branch = block.getTerminator();
        if (MDNode *loop = branch->getMetadata(LLVMContext::MD_loop)) {
            MDNode *&other = without[loop];
            other = other != nullptr ? other
                                     : makePostTransformationMetadata(function.getContext(), loop,
                                                                      {"llvm.loop.vectorize."}, {});
            branch->setMetadata(LLVMContext::MD_loop, other);
        }
    }
}

/* A second caller would change how the originals are inlined. */
inline void copy_callees(std::vector<Function *> pending) {
    DenseMap<Function *, Function *> versions;
    while (!pending.empty()) {
        Function *caller = pending.back();
        pending.pop_back();
        for (CallBase *call : instructions_of<CallBase>(*caller)) {
            Function *callee = call->getCalledFunction();
            if (callee == nullptr || callee->isDeclaration()) {
                continue;
            }
            Function *&version = versions[callee];
            if (version == nullptr) {
                version = private_copy(*callee, "_in_copy");
                pending.push_back(version);
            }
            call->setCalledOperand(version);
        }
    }
}

class RegionCopying {
  public:
    /* `tidy` takes a function's locals into registers. */
    RegionCopying(Module &module, std::function<void(Function &)> tidy)
        : module(module), tidy(std::move(tidy)), runtime(module, region_bitcode(module), prefix) {}

    /* Returns the copies, which are ready to be optimised. */
    std::vector<Function *> run() {
        std::vector<Function *> regions = regions_of(module);
        if (regions.empty()) {
            return {};
        }
        affected = callers_of_runtime(module);
        std::vector<Function *> copies;
        for (Function *region : regions) {
            facts = {};
            facts.parameters = has_only_words(*region) ? region->arg_size() : 0;
            obstacle.clear();
            turns = nullptr;
            ValueToValueMapTy values;
            copy = CloneFunction(region, values);
            if (lower()) {
                make_kernel(*copy, FERRY_REGION_COPY_PREFIX + region->getName(), facts.max_threads);
                copies.push_back(copy);
            } else {
                copy->eraseFromParent();
                facts = facts_without_copy(facts.parameters);
            }
            note_facts(module, region->getName(), facts, obstacle);
        }
        runtime.link();
        for (Function *each : copies) {
            copy = each;
            inline_while([](Function &callee) {
                return callee.getName().starts_with(prefix) || callee.hasFnAttribute(prefix);
            });
            for (CallBase *call : calls_of(*copy, "ferry_threads_in_team")) {
                call->replaceAllUsesWith(
                    IRBuilder<>(call).CreateLoad(call->getType(), team_sizes[copy]));
                call->eraseFromParent();
            }
            drop_vector_hints(*copy);
        }
        copy_callees(copies);
        return copies;
    }

  private:
    static constexpr StringLiteral prefix = "ferry_region_";

    bool refuse(const Twine &reason) {
        obstacle = reason.str();
        return false;
    }

    bool lower() {
        if (!read_environment() || !inline_affected()) {
            return false;
        }
        tidy(*copy);
        const std::vector<CallBase *> parallels = calls_of(*copy, parallel_routine);
        facts.max_threads = parallels.empty() ? 1 : facts.max_threads;
        answer_for_team(*copy);
        const bool has_shared_locals = share_team_locals(*copy);
        if (has_shared_locals && !undo_casts_to_stack(*copy)) {
            return refuse("its threads share a variable of their team");
        }
        const bool needs_barriers = parallels.size() > 1 || has_shared_locals || team_writes(*copy);
        make_team_size();
        bool has_whole_team = true;
        for (CallBase *call : parallels) {
            has_whole_team &= !shrink_team(*call);
            run_parallel(*call, needs_barriers);
        }
        if (!inline_affected()) {
            return false;
        }
        tidy(*copy);
        facts.instructions = has_only_scheduled_loops(*copy) ? 1 : 0; /* effects.h counts them */
        plan_reductions();
        add_signal();
        shape_loop(has_whole_team);
        return replace_calls(*copy);
    }

    static bool has_only_words(const Function &region) {
        return all_of(region.args(), [&region](const Argument &each) {
            return region.getDataLayout().getTypeAllocSize(each.getType()) == sizeof(uint64_t);
        });
    }

    /* The first argument of __kmpc_target_init() begins with the region's mode and bounds. */
    bool read_environment() {
        enum { mode_field = 2, max_threads_field = 4, record_bytes_field = 7, spmd = 2 };
        const std::vector<CallBase *> starts = calls_of(*copy, "__kmpc_target_init");
        if (copy->hasOptNone() || is_unoptimised(*copy)) {
            return refuse("it was compiled without optimisation");
        }
        auto *environment = starts.size() == 1
                                ? dyn_cast<GlobalVariable>(starts.front()->getArgOperand(0))
                                : nullptr;
        if (environment == nullptr || !environment->hasInitializer() || facts.parameters == 0) {
            return refuse("it is not a region of the kind that Ferry knows");
        }
        auto field = [environment](unsigned index) {
            Constant *configuration = environment->getInitializer()->getAggregateElement(0U);
            return cast<ConstantInt>(configuration->getAggregateElement(index))->getSExtValue();
        };
        facts.max_threads = std::max<int64_t>(field(max_threads_field), 0);
        facts.record_bytes = field(record_bytes_field);
        return field(mode_field) == spmd || refuse("it has code outside a parallel construct");
    }

    /* With debug information, Clang puts the region's body in a function of its own. */
    static bool is_unoptimised(Function &function) {
        return any_of(instructions_of<CallBase>(function), [](CallBase *call) {
            return callee_of(*call) != nullptr && callee_of(*call)->hasOptNone() &&
                   callee_of(*call)->getName().starts_with("__omp_offloading_");
        });
    }

    /* False if calls remain, as they do with recursion. */
    bool inline_while(function_ref<bool(Function &)> is_wanted) {
        enum { most_rounds = 24, most_instructions = 200000 };
        for (int round = 0; round < most_rounds; round++) {
            std::vector<CallBase *> calls = instructions_of<CallBase>(*copy);
            erase_if(calls, [is_wanted](CallBase *call) {
                return callee_of(*call) == nullptr || !is_wanted(*callee_of(*call));
            });
            if (calls.empty() || copy->getInstructionCount() > most_instructions) {
                return calls.empty();
            }
            for (CallBase *call : calls) {
                InlineFunctionInfo inlined;
                (void)InlineFunction(*call, inlined);
            }
        }
        return false;
    }

    bool inline_affected() {
        return inline_while([this](Function &callee) { return affected.contains(&callee); }) ||
               refuse("it uses OpenMP in a function that cannot be inlined");
    }

    /* The host applies `if` and `num_threads` only on some forms of directive. Threads that they
     * leave out end here, and barriers then no longer count them. Returns whether there may be any.
     */
    bool shrink_team(CallBase &call) {
        enum { condition_operand = 2, threads_operand = 3 };
        using namespace PatternMatch;
        Value *condition = call.getArgOperand(condition_operand);
        Value *threads = call.getArgOperand(threads_operand);
        if (match(condition, m_One()) &&
            match(threads, m_CombineOr(m_AllOnes(), m_SpecificInt(facts.max_threads)))) {
            return false;
        }
        IRBuilder<> builder(&call);
        Value *size = builder.CreateCall(runtime.declare("team_size"), {condition, threads});
        builder.CreateStore(size, team_sizes[copy]);
        Value *is_spare =
            builder.CreateICmpUGE(builder.CreateCall(runtime.declare("omp_get_thread_num")), size);
        Instruction *end = SplitBlockAndInsertIfThen(is_spare, &call, true);
        IRBuilder<>(end).CreateRetVoid();
        end->eraseFromParent();
        return true;
    }

    /* Its address is given away until the runtime is inlined, so that it stays in memory. */
    void make_team_size() {
        IRBuilder<> builder(&*copy->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        team_sizes[copy] = make_local(builder, builder.getInt64(sizeof(uint32_t)));
        builder.CreateCall(runtime.declare("begin_team"), team_sizes[copy]);
    }

    void run_parallel(CallBase &call, bool needs_barriers) {
        IRBuilder<> builder(&call);
        if (needs_barriers) {
            builder.CreateCall(runtime.declare("__kmpc_barrier"));
        }
        Value *thread = make_local(builder, builder.getInt64(sizeof(int32_t)));
        builder.CreateStore(builder.CreateCall(runtime.declare("omp_get_thread_num")), thread);
        affected.insert(body_of_parallel(call));
        call_parallel_body(builder, call, body_of_parallel(call), thread);
        if (needs_barriers) {
            builder.CreateCall(runtime.declare("__kmpc_barrier"));
        }
        call.eraseFromParent();
    }

    /* Clang reduces across a team after each chunk. If that only feeds the reduction across teams,
     * each thread adds to its own copy of the team's variables, and they are reduced once. */
    void plan_reductions() {
        const Reduction teams = Reduction::across_teams(*copy);
        const Reduction threads = Reduction::across_threads(*copy);
        if (teams.call() == nullptr) {
            if (calls_of(*copy, teams_routine).empty()) {
                facts.record_bytes = 0;
            }
            return;
        }
        if (LLVM_VERSION_MAJOR < 23) {
            enum { record_bytes_operand = 3 };
            auto *bytes = cast<ConstantInt>(teams.call()->getArgOperand(record_bytes_operand));
            facts.record_bytes = std::max<uint64_t>(facts.record_bytes, bytes->getZExtValue());
        }
        for (Argument &each : copy->args()) {
            unsigned number = each.getArgNo() - ferry_first_argument_word;
            if (&each != scratch_of(*copy) && number < 64 && each.getType()->isPointerTy() &&
                teams.is_used_only_in_last_step(each)) {
                facts.results |= uint64_t{1} << number;
                facts.by_value |= uint64_t{allow_by_value(each, runtime)} << number;
            }
        }
        if (threads.feeds(teams)) {
            IRBuilder<> builder(teams.call());
            builder.CreateCall(runtime.declare("reduce_in_team"),
                               {teams.list(), version_for_copies(teams.fold()),
                                version_for_copies(teams.gather())});
            threads.call()->replaceAllUsesWith(builder.getInt32(1));
            threads.call()->eraseFromParent();
        }
    }

    void shape_loop(bool has_whole_team) {
        replace_divisions(*copy, runtime);
        const ThreadLoop loop =
            has_whole_team ? remove_loop_in_chunk(*copy, facts.max_threads, runtime) : ThreadLoop();
        if (loop.counter != nullptr && facts.instructions != 0) {
            speed_up_streaming(loop, runtime, facts.record_bytes != 0);
        }
    }

    /* Only a wait of the driver's brings out what a region has printed. */
    void add_signal() {
        const std::vector<CallBase *> ends = calls_of(*copy, "__kmpc_target_deinit");
        if (ends.size() != 1 || may_print()) {
            return;
        }
        const Reduction teams = Reduction::across_teams(*copy);
        IRBuilder<> builder(ends.front());
        if (ends_with_reduction(*copy, teams, *ends.front())) {
            builder.CreateCall(runtime.declare("end_reduction"), {scratch_of(*copy), teams.call()});
        } else {
            builder.CreateCall(runtime.declare("end"), scratch_of(*copy));
        }
        facts.signals = 1;
    }

    bool may_print() const {
        auto prints = [](const Constant *each) { return each->getName().ends_with("printf"); };
        return any_of(reached_from(*copy, uses_runtime_state), prints);
    }

    /* Of a function that the runtime is given to call. */
    Value *version_for_copies(Value *argument) {
        auto *function = dyn_cast<Function>(argument);
        if (function == nullptr) {
            return argument;
        }
        Function *&version = versions[function];
        if (version == nullptr) {
            ValueToValueMapTy values;
            version = CloneFunction(function, values);
            version->addFnAttr(prefix);
            pending.push_back(version);
        }
        return version;
    }

    bool replace_calls(Function &first) {
        pending.push_back(&first);
        while (!pending.empty()) {
            for (CallBase *call : instructions_of<CallBase>(*pending.pop_back_val())) {
                if (!replace(*call)) {
                    pending.clear();
                    versions.clear();
                    return false;
                }
            }
        }
        return true;
    }

    bool replace(CallBase &call) {
        Function *callee = callee_of(call);
        if (call.isIndirectCall()) {
            return refuse("it calls a function through a pointer");
        }
        if (affected.contains(callee)) {
            return refuse("its reduction uses OpenMP in a function of the program's");
        }
        if (!is_runtime_call(call)) {
            return true;
        }
        StringRef name = callee->getName();
        IRBuilder<> builder(&call);
        Value *result = nullptr;
        if (name == "__kmpc_reduction_get_fixed_buffer") {
            result = scratch_of(*copy);
        } else if (name == "__kmpc_alloc_shared" && isa<Constant>(call.getArgOperand(0))) {
            result = make_local(builder, call.getArgOperand(0));
            if (!call.use_empty()) {
                copy->addFnAttr(has_shareable_locals);
            }
        } else if (name.contains("_init_") && !has_known_schedule(call)) {
            return refuse("its schedule is not one that Ferry knows");
        } else if (runtime.type_of(name) != nullptr) {
            FunctionCallee replacement = runtime.declare(name);
            SmallVector<Value *> arguments;
            if (name == "__kmpc_gpu_xteam_reduce_nowait") {
                arguments.push_back(scratch_of(*copy));
            }
            for (unsigned i = 0; arguments.size() < replacement.getFunctionType()->getNumParams();
                 i++) {
                arguments.push_back(version_for_copies(call.getArgOperand(i)));
            }
            if (name.starts_with("__kmpc_dispatch_") && !arguments.empty()) {
                turns =
                    turns != nullptr ? turns : make_local(builder, builder.getInt64(turns_bytes));
                arguments.front() = turns;
            }
            result = builder.CreateCall(replacement, arguments);
            facts.counts_in_32_bits |= name.contains("_static_init_4") ? 1 : 0;
        } else {
            return refuse(reason_for(name));
        }
        call.replaceAllUsesWith(result);
        call.eraseFromParent();
        return true;
    }

    static bool has_known_schedule(const CallBase &call) {
        enum { schedule_operand = 2 };
        const auto *schedule = dyn_cast<ConstantInt>(call.getArgOperand(schedule_operand));
        return schedule != nullptr &&
               is_contained({chunked, unchunked, dynamic, guided, at_run_time, automatic,
                             simd_chunked, teams_chunked, teams_unchunked, over_the_grid},
                            schedule->getZExtValue() & schedule_mask);
    }

    static std::string reason_for(StringRef name) {
        if (name == parallel_routine) {
            return "it has nested parallel constructs";
        }
        return ("it needs " + name + " of LLVM's device runtime").str();
    }

    Module &module;
    std::function<void(Function &)> tidy;
    Library runtime;
    SetVector<Function *> affected;
    DenseMap<Function *, Function *> versions;
    DenseMap<Function *, Value *> team_sizes; /* a local of each copy */
    SmallVector<Function *> pending;

    /* For the region in hand. */
    Function *copy = nullptr;
    ferry_region_facts facts{};
    std::string obstacle;
    Value *turns = nullptr; /* one will do, since worksharing loops cannot nest */
};

} // namespace ferry

#endif
