#include "core/model/Lock.h"

#include "core/base/Error.h"
#include "core/base/Json.h"

#include <algorithm>

namespace rockyard {

constexpr int lockFormat = 1;

const LockedComponent* Lock::find(const QString& name) const
{
    const auto found = std::ranges::find(components, name, &LockedComponent::name);
    return found == components.end() ? nullptr : &*found;
}

QJsonObject Lock::toJson() const
{
    const auto componentJson = [](const LockedComponent& component) {
        return QJsonObject{{"name", component.name},
                           {"version", component.version},
                           {"source", component.source},
                           {"commit", component.commit}};
    };
    return {{"format", lockFormat},
            {"recipe", recipe},
            {"base", base},
            {"targets", QJsonArray::fromStringList(targets)},
            {"components", toJsonArray(components, componentJson)}};
}

Lock Lock::fromJson(const QJsonObject& json, const QString& origin)
{
    if (json["format"].toInt() > lockFormat) {
        throw Error(QString("%1 was written by a newer Rockyard.").arg(origin), "Update Rockyard.");
    }
    if (json["format"].toInt() < 1 || !json["components"].isArray() || !json["base"].isString()) {
        throw Error(QString("%1 is not a lock file.").arg(origin),
                    "Get a build's lock with 'rockyard-cli job lock ID', or with Save lock on the Builds page.");
    }
    const auto component = [](const QJsonObject& item) {
        return LockedComponent{item["name"].toString(), item["version"].toString(), item["source"].toString(),
                               item["commit"].toString()};
    };
    return {json["recipe"].toString(), json["base"].toString(), jsonStrings(json["targets"]),
            fromJsonArray(json["components"], component)};
}

} // namespace rockyard
