#include "core/model/BuildStep.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/base/Translation.h"

namespace rockyard {
namespace {

const QStringList& stepStateNames()
{
    static const QStringList names{"pending", "running", "done", "cached", "failed", "stopped"};
    return names;
}

} // namespace

QString stateName(StepState state)
{
    return stepStateNames().at(static_cast<qsizetype>(state));
}

bool BuildStep::isWorthListing() const
{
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
    if (isPhase() && stage == "queue") {
        return tr("Queue");
    }
    const bool isLate = isPhase() ? QStringList{"export", "check", "tag"}.contains(stage) : stage == "image";
    return isLate ? tr("Image") : tr("Foundation");
}

QString BuildStep::describeTime() const
{
    if (state == StepState::Pending) {
        return {};
    }
    return state == StepState::Cached ? "cached" : formatDuration(qRound64(seconds));
}

QJsonObject BuildStep::toReportJson() const
{
    return {{"title", title},
            {"component", textOrNull(component)},
            {"state", stateName(state)},
            {"seconds", std::round(seconds * 10) / 10},
            {"progress", textOrNull(progress)}};
}

QJsonObject BuildStep::toJson() const
{
    QJsonObject json = toReportJson();
    json["stage"] = stage;
    json["keyword"] = keyword;
    json["key"] = key;
    json["after"] = after;
    json["url"] = url;
    return json;
}

BuildStep BuildStep::fromJson(const QJsonObject& json)
{
    return {json["stage"].toString(),
            json["keyword"].toString(),
            json["title"].toString(),
            json["component"].toString(),
            json["key"].toString(),
            json["after"].toString(),
            json["url"].toString(),
            static_cast<StepState>(std::max<qsizetype>(stepStateNames().indexOf(json["state"].toString()), 0)),
            json["seconds"].toDouble(),
            json["progress"].toString()};
}

} // namespace rockyard
