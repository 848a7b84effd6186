#pragma once

#include "core/launch/LaunchFlags.h"
#include "core/model/Job.h"
#include "core/recipes/Plan.h"

namespace rockyard {

/// The name of the container in which the job checks its image.
QString checkContainerName(const QString& jobId);

/// The GPUs that fit the image, if any check needs one.
LaunchPlan gpuAccessForChecks(const Plan& plan, const HostFacts& host);

/// steps.sh: this job's calls to the functions of job-run.sh.
QString jobSteps(const Job& job, const Plan& plan, const HostFacts& host);

} // namespace rockyard
