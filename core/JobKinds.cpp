#include "core/backends/Backend.h"
#include "core/base/Error.h"
#include "core/builds/BuildStatus.h"
#include "core/jobs/JobKind.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Submissions.h"

namespace rockyard {

JobKind kindOf(const Job& job)
{
    if (job.kind == buildKind) {
        return {readBuildStatus, noteLostBuild, &Diagnoser::explainBuild,
                abilitiesOf(job.build.builder).leavesStepsRunning};
    }
    if (job.kind == runKind) {
        return {.readStatus = readRunStatus,
                .noteLoss = [](Job& lost) { lost.run.isOutOfSight = true; },
                .explain = &Diagnoser::explainRun,
                .interrupt = cancelRun,
                .yields = false,
                .keepsLog = true};
    }
    throw Error(tr("Job %1 is of a kind that this Rockyard does not know.").arg(job.id), tr("Update Rockyard."));
}

} // namespace rockyard
