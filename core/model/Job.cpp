#include "core/model/Job.h"

#include "core/base/Error.h"
#include "core/base/Json.h"

namespace rockyard {
namespace {

constexpr int jobFormat = 1;

const QStringList& stateNames()
{
    static const QStringList names{"running", "succeeded", "failed", "cancelled", "interrupted"};
    return names;
}

QJsonValue timeJson(const QDateTime& time)
{
    return textOrNull(time.toUTC().toString(Qt::ISODate));
}

QJsonValue diagnosisJson(const std::optional<Diagnosis>& diagnosis)
{
    if (!diagnosis) {
        return {};
    }
    return QJsonObject{
        {"summary", diagnosis->summary},     {"advice", diagnosis->advice},
        {"excerpt", diagnosis->excerpt},     {"component", textOrNull(diagnosis->component)},
        {"fix", textOrNull(diagnosis->fix)}, {"jobs", diagnosis->jobs > 0 ? diagnosis->jobs : QJsonValue()}};
}

} // namespace

QString stateName(JobState state)
{
    return stateNames().at(static_cast<qsizetype>(state));
}

QString ComponentReport::describeVersion() const
{
    return installed.isEmpty() || installed == version ? version : QString("%1 (%2)").arg(version, installed);
}

qint64 Job::seconds() const
{
    const auto queue = std::ranges::find(steps, "queue", &BuildStep::stage);
    const qint64 waited = queue != steps.end() && queue->hasEnded() ? qRound64(queue->seconds) : 0;
    return startedAt.secsTo(isRunning() ? QDateTime::currentDateTimeUtc() : finishedAt) - waited;
}

QJsonObject Job::toReportJson() const
{
    const auto componentJson = [](const ComponentReport& component) {
        return QJsonObject{{"name", component.name},
                           {"version", component.version},
                           {"commit", textOrNull(component.commit)},
                           {"installed", textOrNull(component.installed)}};
    };
    const auto checkJson = [](const CheckReport& check) {
        return QJsonObject{{"component", textOrNull(check.component)},
                           {"title", check.title},
                           {"command", check.command},
                           {"state", check.state}};
    };
    std::vector<BuildStep> listed;
    std::ranges::copy_if(steps, std::back_inserter(listed), &BuildStep::isWorthListing);
    return {{"id", id},
            {"host", host},
            {"state", stateName(state)},
            {"recipe", lock.recipe},
            {"builder", builder},
            {"image", textOrNull(image)},
            {"imageId", textOrNull(imageId)},
            {"imageBytes", imageBytes > 0 ? imageBytes : QJsonValue()},
            {"waitingFor", QJsonArray::fromStringList(waitingFor)},
            {"slurm", slurm ? slurm->toJson() : QJsonValue()},
            {"steps", toJsonArray(listed, std::mem_fn(&BuildStep::toReportJson))},
            {"startedAt", timeJson(startedAt)},
            {"finishedAt", timeJson(finishedAt)},
            {"components", toJsonArray(components, componentJson)},
            {"checks", toJsonArray(checks, checkJson)},
            {"warnings", QJsonArray::fromStringList(warnings)},
            {"diagnosis", diagnosisJson(diagnosis)}};
}

QJsonObject Job::toJson() const
{
    QJsonObject json = toReportJson();
    json["format"] = jobFormat;
    json["recipeText"] = recipeText;
    json["recipeFile"] = recipeFile;
    json["recipeIsForeign"] = recipeIsForeign;
    json["baseIsFromRegistry"] = baseIsFromRegistry;
    json["lock"] = lock.toJson();
    json["requestedTag"] = requestedTag;
    json["logBytes"] = logBytes;
    json["stageKeys"] = toJsonObject(stageKeys);
    json["steps"] = toJsonArray(steps, std::mem_fn(&BuildStep::toJson));
    json["hostNetwork"] = hostNetwork;
    json["mostJobs"] = mostJobs;
    if (diagnosis) {
        json["failedStep"] = diagnosis->step;
        json["failedRow"] = diagnosis->row;
    }
    return json;
}

Job Job::fromJson(const QJsonObject& json)
{
    if (json["format"].toInt() != jobFormat) {
        throw Error(tr("The job's record is damaged, or was written by a newer Rockyard."), tr("Update Rockyard."));
    }
    Job job;
    job.id = json["id"].toString();
    job.host = json["host"].toString();
    job.state = static_cast<JobState>(std::max<qsizetype>(stateNames().indexOf(json["state"].toString()), 0));
    job.recipeText = json["recipeText"].toString();
    job.recipeFile = json["recipeFile"].toString();
    job.recipeIsForeign = json["recipeIsForeign"].toBool();
    job.baseIsFromRegistry = json["baseIsFromRegistry"].toBool();
    job.lock = Lock::fromJson(json["lock"].toObject(), tr("The lock of job %1").arg(job.id));
    job.builder = json["builder"].toString();
    job.requestedTag = json["requestedTag"].toString();
    job.image = json["image"].toString();
    job.imageId = json["imageId"].toString();
    job.startedAt = QDateTime::fromString(json["startedAt"].toString(), Qt::ISODate);
    job.finishedAt = QDateTime::fromString(json["finishedAt"].toString(), Qt::ISODate);
    job.logBytes = json["logBytes"].toInteger();
    job.imageBytes = json["imageBytes"].toInteger();
    job.hostNetwork = json["hostNetwork"].toBool(true);
    job.mostJobs = json["mostJobs"].toInt();
    job.waitingFor = jsonStrings(json["waitingFor"]);
    job.steps = fromJsonArray(json["steps"], BuildStep::fromJson);
    job.components = fromJsonArray(json["components"], [](const QJsonObject& item) {
        return ComponentReport{item["name"].toString(), item["version"].toString(), item["commit"].toString(),
                               item["installed"].toString()};
    });
    job.checks = fromJsonArray(json["checks"], [](const QJsonObject& check) {
        return CheckReport{check["component"].toString(), check["title"].toString(), check["command"].toString(),
                           check["state"].toString()};
    });
    job.stageKeys = jsonTextMap(json["stageKeys"]);
    if (json["slurm"].isObject()) {
        job.slurm = SlurmJob::fromJson(json["slurm"].toObject());
    }
    job.warnings = jsonStrings(json["warnings"]);
    if (const QJsonObject found = json["diagnosis"].toObject(); !found.isEmpty()) {
        job.diagnosis = {found["summary"].toString(),   found["advice"].toString(),   found["excerpt"].toString(),
                         found["component"].toString(), json["failedStep"].toInt(-1), json["failedRow"].toInteger(-1),
                         found["fix"].toString(),       found["jobs"].toInt()};
    }
    return job;
}

} // namespace rockyard
