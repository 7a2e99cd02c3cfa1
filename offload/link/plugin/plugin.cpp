/* An LLVM plugin for the link of a program's GPU code. That is the one step which sees all that a
 * kernel calls, and can tell Ferry's kernels from the program's own target regions. Later versions
 * of Clang load it when they compile too, for local_casts.h alone.
 *
 * It is one translation unit, since LLVM's headers take most of the time to compile. */
#include "alignment.h"
#include "debug.h"
#include "elementwise.h"
#include "finish.h"
#include "float_bits.h"
#include "items.h"
#include "libm.h"
#include "local_casts.h"
#include "overlap.h"
#include "regions.h"
#include "variables.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace ferry {

/* The device link of a CPU device loads the plugin too. */
template <typename Step> class GpuPass : public PassInfoMixin<GpuPass<Step>> {
    Step step;

  public:
    explicit GpuPass(Step step) : step(std::move(step)) {}
    static bool isRequired() {
        return true;
    }

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) {
        bool is_gpu = is_nvidia(module) || Triple(module.getTargetTriple()).isAMDGPU();
        if (!is_gpu || team_of_one_bitcode(module).empty()) {
            return PreservedAnalyses::all();
        }
        step(module, analyses);
        return PreservedAnalyses::none();
    }
};

/* Only the CUDA back end launches a program's regions, or loads an image for itself. */
static bool is_for_cuda(const Module &module) {
    return FERRY_HAVE_CUDA && is_nvidia(module);
}

static void prepare(PassBuilder &builder, Module &module, ModuleAnalysisManager &analyses) {
    auto &of_functions =
        analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
    FunctionPassManager tidy;
    tidy.addPass(SROAPass(SROAOptions::PreserveCFG));
    tidy.addPass(EarlyCSEPass());
    correct_reduction_alignment(module);
    std::vector<Function *> unoptimised = ItemLowering(module).run();
    if (is_for_cuda(module)) {
        append_range(unoptimised, RegionCopying(module, [&](Function &function) {
                                      of_functions.clear();
                                      tidy.run(function, of_functions);
                                  }).run());
    }
    complete_libm(module);
    /* The link's own pipeline counts on the compiler's having done this. */
    FunctionPassManager simplify = builder.buildFunctionSimplificationPipeline(
        OptimizationLevel::O2, ThinOrFullLTOPhase::None);
    of_functions.clear();
    for (Function *function : unoptimised) {
        simplify.run(*function, of_functions);
    }
}

/* Below -O2, LLVM keeps parts of the device runtime that it then cannot compile. */
static bool is_enough(OptimizationLevel level) {
    return level != OptimizationLevel::O0 && level != OptimizationLevel::O1;
}

static void optimise_anyway(PassBuilder &builder, Module &module, ModuleAnalysisManager &analyses) {
    builder.buildLTODefaultPipeline(OptimizationLevel::O2, nullptr).run(module, analyses);
}

/* One of these points lies between each run of OpenMP's optimiser and the next inlining. */
static void add_local_cast_removal(PassBuilder &builder) {
    builder.registerPeepholeEPCallback(
        [](FunctionPassManager &passes, OptimizationLevel) { passes.addPass(LocalCastRemoval()); });
    builder.registerCGSCCOptimizerLateEPCallback([](CGSCCPassManager &passes, OptimizationLevel) {
        passes.addPass(createCGSCCToFunctionPassAdaptor(LocalCastRemoval()));
    });
}

/* The pipeline of optimise_anyway() has these passes too. */
static void add_passes(PassBuilder &builder) {
    static bool is_link_at_o0 = false;
    if (LLVM_VERSION_MAJOR >= 21) {
        add_local_cast_removal(builder);
    }
    builder.registerFullLinkTimeOptimizationEarlyEPCallback([&builder](ModulePassManager &passes,
                                                                       OptimizationLevel level) {
        is_link_at_o0 |= level == OptimizationLevel::O0;
        auto step = is_enough(level) ? prepare : optimise_anyway;
        passes.addPass(GpuPass([&builder, step](Module &module, ModuleAnalysisManager &analyses) {
            step(builder, module, analyses);
        }));
    });
    builder.registerFullLinkTimeOptimizationLastEPCallback(
        [](ModulePassManager &passes, OptimizationLevel level) {
            if (is_enough(level)) {
                passes.addPass(GpuPass([](Module &module, ModuleAnalysisManager &) {
                    finish_kernels(module);
                    speed_up_elementwise(module);
                    if (is_for_cuda(module)) {
                        finish_regions(module);
                        VariableRedirection(module).run();
                        allow_overlap(module);
                    }
                    if (is_nvidia(module)) {
                        keep_float_bits(module);
                        (is_link_at_o0 ? replace_dots : keep_only_lines)(module);
                    }
                }));
            }
        });
}

} // namespace ferry

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "ferry", LLVM_VERSION_STRING, ferry::add_passes};
}
