#include "core/backends/Backend.h"
#include "core/base/Error.h"
#include "core/builds/BuildStatus.h"
#include "core/jobs/JobKind.h"

namespace rockyard {

JobKind kindOf(const Job& job)
{
    if (job.kind == buildKind) {
        return {readBuildStatus, noteLostBuild, &Diagnoser::explainBuild,
                abilitiesOf(job.build.builder).leavesStepsRunning};
    }
    throw Error(tr("Job %1 is of a kind that this Rockyard does not know.").arg(job.id), tr("Update Rockyard."));
}

} // namespace rockyard
