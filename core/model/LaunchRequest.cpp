#include "core/model/LaunchRequest.h"

#include "core/base/Json.h"

namespace rockyard {

LaunchDefaults LaunchOptions::over(const LaunchDefaults& defaults) const
{
    return {workspace.value_or(defaults.workspace), ports.value_or(defaults.ports), debug.value_or(defaults.debug),
            rdma.value_or(defaults.rdma)};
}

QJsonObject LaunchOptions::toJson() const
{
    const auto mountJson = [](const Mount& mount) {
        return QJsonObject{{"source", mount.source}, {"target", mount.target}, {"readOnly", mount.readOnly}};
    };
    const auto orNull = [](const auto& value) { return value ? QJsonValue(*value) : QJsonValue(); };
    QJsonObject json{{"gpus", gpus},
                     {"workspace", orNull(workspace)},
                     {"mounts", toJsonArray(mounts, mountJson)},
                     {"ports", ports ? QJsonValue(toJsonArray(*ports, std::identity())) : QJsonValue()},
                     {"debug", orNull(debug)},
                     {"rdma", orNull(rdma)},
                     {"sharedGigabytes", sharedGigabytes},
                     {"hostIpc", hostIpc},
                     {"env", toJsonObject(env)},
                     {"slurm", slurm.toJson()}};
    // A container is found again by a hash of this.
    if (!secrets.isEmpty()) {
        json["secrets"] = toJsonObject(secrets);
    }
    return json;
}

LaunchOptions LaunchOptions::fromJson(const QJsonObject& json)
{
    const LaunchDefaults given = LaunchDefaults::fromJson(json);
    const auto ifGiven = [&json](const char* key, const auto& value) {
        return json.contains(key) && !json[key].isNull() ? std::optional(value) : std::nullopt;
    };
    const auto readMount = [](const QJsonObject& mount) {
        return Mount{mount["source"].toString(), mount["target"].toString(), mount["readOnly"].toBool()};
    };
    return {.gpus = json["gpus"].toString("all"),
            .workspace = ifGiven("workspace", given.workspace),
            .mounts = fromJsonArray(json["mounts"], readMount),
            .ports = ifGiven("ports", given.ports),
            .debug = ifGiven("debug", given.debug),
            .rdma = ifGiven("rdma", given.rdma),
            .sharedGigabytes = json["sharedGigabytes"].toInt(),
            .hostIpc = json["hostIpc"].toBool(),
            .env = jsonTextMap(json["env"]),
            .secrets = jsonTextMap(json["secrets"]),
            .slurm = SlurmRequest::fromJson(json["slurm"].toObject())};
}

QJsonObject LaunchProfile::toJson() const
{
    return {{"name", name},
            {"host", request.host},
            {"image", request.image},
            {"container", request.containerName},
            {"options", request.options.toJson()},
            {"unsavedVariables", QJsonArray::fromStringList(unsavedVariables)}};
}

LaunchProfile LaunchProfile::fromJson(const QJsonObject& json)
{
    return {json["name"].toString(),
            {.host = json["host"].toString(),
             .image = json["image"].toString(),
             .containerName = json["container"].toString(),
             .options = LaunchOptions::fromJson(json["options"].toObject())},
            jsonStrings(json["unsavedVariables"])};
}

bool isWithin(const QString& path, const QString& folder)
{
    return (path + '/').startsWith(folder + '/');
}

} // namespace rockyard
