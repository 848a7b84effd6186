#pragma once

#include "core/backends/GpuFlags.h"
#include "core/builds/BuildCache.h"
#include "core/builds/SharedLayers.h"
#include "core/model/Job.h"
#include "core/recipes/Halt.h"
#include "core/recipes/OwnDockerfile.h"
#include "core/recipes/Plan.h"

namespace rockyard {

/// The GPUs that fit the image, if any check needs one.
LaunchPlan gpuAccessForChecks(const Plan& plan, const HostFacts& host);

/// The Dockerfile's steps, with the job's own phases around them, after those of the user's `own`.
std::vector<BuildStep> jobSteps(const std::vector<BuildStep>& instructions, const QString& base,
                                const OwnDockerfile& own = {});

struct JobWishes {
    bool keepsBase = false;
    bool replacesName = false;
    QStringList imagesOfBase; ///< Those that the user's own Dockerfile starts or copies from.
    std::optional<Halt> halt;

    bool haltsInBase() const { return halt && halt->step.isOfOwnDockerfile(); }
};

/// The job's program, by file: run.sh, its calls in steps.sh, and the checks. `base` is what the Dockerfile starts
/// from. With `buildsAtOnce` above zero, the job takes its turn in the host's queue.
TextMap jobScripts(const Job& job, const Plan& plan, const QString& base, const HostFacts& host, int buildsAtOnce,
                   const SharedLayers& layers, const BuildCache& cache, const JobWishes& wishes);

} // namespace rockyard
