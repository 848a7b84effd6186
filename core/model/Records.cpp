#include "core/model/Records.h"

#include "core/model/JobFormat1.h"

namespace rockyard {
namespace {

constexpr int lockFormat = 1;

struct ProfileRecord {
    QString name;
    QString host;
    QString image;
    QString container;
    LaunchOptions options;
    QStringList unsavedVariables;
};
ROCKYARD_JSON(ProfileRecord, name, host, image, container, options, unsavedVariables) // NOLINT

/// Without the keys that are unused and not among `first`, so that what the first release wrote keeps its hash.
template <class Value>
Json withoutUnusedAdditions(const Value& value, const QStringList& first)
{
    Json json = value;
    const Json unused = Value();
    for (const auto& item : unused.items()) {
        if (json[item.key()] == item.value() && !first.contains(QString::fromStdString(item.key()))) {
            json.erase(item.key());
        }
    }
    return json;
}

Json optionsJson(const LaunchOptions& options)
{
    Json json = withoutUnusedAdditions(
        options, {"gpus", "workspace", "mounts", "ports", "debug", "rdma", "sharedGigabytes", "hostIpc", "env"});
    json["slurm"] = withNulls(options.slurm);
    return json;
}

} // namespace

QString stateName(JobState state)
{
    return Json(state).get<QString>();
}

QString stateName(StepState state)
{
    return Json(state).get<QString>();
}

QString SlurmRequest::toText() const
{
    return jsonText(withNulls(*this));
}

std::optional<SlurmRequest> SlurmRequest::fromText(const QString& json)
{
    return json.isEmpty() ? SlurmRequest() : fromJson<SlurmRequest>(parseJson(json));
}

QString LaunchDefaults::toText() const
{
    return *this == LaunchDefaults() ? "{}"
                                     : jsonText(withoutUnusedAdditions(*this, {"workspace", "ports", "debug", "rdma"}));
}

LaunchDefaults LaunchDefaults::fromText(const QString& json)
{
    return fromJson<LaunchDefaults>(parseJson(json)).value_or(LaunchDefaults());
}

QString LaunchOptions::toText() const
{
    return jsonText(optionsJson(*this));
}

QString LaunchProfile::toText() const
{
    Json json = ProfileRecord{name, request.host, request.image, request.containerName, {}, unsavedVariables};
    json["options"] = optionsJson(request.options);
    return jsonText(json);
}

LaunchProfile LaunchProfile::fromText(const QString& json)
{
    // One that is damaged has no image, so it can't be launched with other settings than it had.
    const auto record = fromJson<ProfileRecord>(parseJson(json)).value_or(ProfileRecord());
    return {record.name, {record.host, record.image, {}, record.container, record.options}, record.unsavedVariables};
}

QString Lock::toText(int indent) const
{
    Json json = *this;
    json["format"] = lockFormat;
    for (Json& component : json["components"]) {
        for (const char* key : {"release", "content"}) {
            if (component[key].get<QString>().isEmpty()) {
                component.erase(key);
            }
        }
    }
    if (files.isEmpty()) {
        json.erase("files");
    }
    if (baseId.isEmpty() && packages.isEmpty()) {
        json.merge_patch({{"baseId", nullptr}, {"baseDigest", nullptr}, {"packages", nullptr}});
    }
    return jsonText(json, indent) + (indent < 0 ? "" : "\n");
}

Lock Lock::fromText(const QString& text, const QString& origin)
{
    Json json = parseJson(text);
    const std::optional<Lock> lock = fromJson<Lock>(json);
    if (json.is_object() && json["format"].is_number() && json["format"] > lockFormat) {
        throw Error(tr("%1 was written by a newer Rockyard.").arg(origin), tr("Update Rockyard."));
    }
    if (!lock || !json.contains("components") || !json.contains("base") || json["format"] != lockFormat) {
        throw Error(
            tr("%1 is not a lock file.").arg(origin),
            tr("Save a build's lock file from its menu on the Builds page, or with 'rockyard-cli job lock ID'."));
    }
    return *lock;
}

QString Job::toText() const
{
    Json json = *this;
    json["format"] = jobFormat;
    json.erase(kind == runKind ? "build" : "run");
    return jsonText(json);
}

Job Job::fromText(const QString& text)
{
    Json json = parseJson(text);
    if (json.contains("format") && json["format"] == 1) {
        upgradeFormat1Record(json);
    }
    const std::optional<Job> job =
        json.contains("format") && json["format"] == jobFormat ? fromJson<Job>(json) : std::nullopt;
    if (!job) {
        throw Error(tr("The job's record is damaged, or was written by a newer Rockyard."), tr("Update Rockyard."));
    }
    return *job;
}

} // namespace rockyard
