#include "core/model/Records.h"

#include "core/model/JobFormat1.h"

namespace rockyard {
namespace {

constexpr int lockFormat = 1;

Json optionsJson(const LaunchOptions& options)
{
    Json json = options;
    json["slurm"] = withNulls(options.slurm);
    if (options.secrets.isEmpty()) {
        json.erase("secrets");
    }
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

SlurmRequest SlurmRequest::fromText(const QString& json)
{
    return fromJson<SlurmRequest>(parseJson(json)).value_or(SlurmRequest());
}

QString LaunchDefaults::toText() const
{
    return *this == LaunchDefaults() ? "{}" : jsonText(*this);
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
    return jsonText({{"name", name},
                     {"host", request.host},
                     {"image", request.image},
                     {"container", request.containerName},
                     {"options", optionsJson(request.options)},
                     {"unsavedVariables", unsavedVariables}});
}

LaunchProfile LaunchProfile::fromText(const QString& json)
{
    const Json record = parseJson(json);
    const auto text = [&record](const char* key) { return record.value(key, QString()); };
    return {text("name"),
            {text("host"), text("image"), {}, text("container"), record.value("options", LaunchOptions())},
            record.value("unsavedVariables", QStringList())};
}

QString Lock::toText(int indent) const
{
    Json json = *this;
    json["format"] = lockFormat;
    for (Json& component : json["components"]) {
        if (component["release"] == "") {
            component.erase("release");
        }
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
        throw Error(tr("%1 is not a lock file.").arg(origin),
                    tr("Get a build's lock with 'rockyard-cli job lock ID', or with Save lock on the Builds page."));
    }
    return *lock;
}

QString Job::toText() const
{
    Json json = *this;
    json["format"] = jobFormat;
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
