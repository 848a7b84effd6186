#include "core/model/BuildStep.h"

#include "core/base/Text.h"
#include "core/base/Translation.h"

namespace rockyard {

bool BuildStep::isWorthListing() const
{
    if (isOfOwnDockerfile() && !isPhase()) {
        return keyword != "WORKDIR" || state == StepState::Failed;
    }
    // A copy from the build context is only a part of the step that follows it.
    if (state == StepState::Failed || keyword == "RUN" || (keyword == "COPY" && !after.isEmpty()) || keyword == "ADD") {
        return true;
    }
    return isPhase() && stage != "tag" && (stage == "check" || state != StepState::Pending);
}

QString BuildStep::group() const
{
    if (!component.isEmpty()) {
        return component;
    }
    if (isOfOwnDockerfile()) {
        return tr("Your Dockerfile");
    }
    if (isPhase() && stage == "queue") {
        return tr("Queue");
    }
    const bool isLate = isPhase() ? QStringList{"export", "check", "tag"}.contains(stage) : stage == "image";
    return isLate ? tr("Final image") : tr("Base setup");
}

QString BuildStep::describeTime() const
{
    if (state == StepState::Pending) {
        return {};
    }
    return state == StepState::Cached ? "cached" : formatDuration(qRound64(seconds));
}

} // namespace rockyard
