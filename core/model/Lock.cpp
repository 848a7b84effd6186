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

QStringList Lock::packageChanges(const Lock& later) const
{
    QMap<QString, QString> both = packages;
    both.insert(later.packages);
    QStringList changes;
    for (const QString& name : both.keys()) {
        // A wheel that is built here may have the date in its version. Its commit is what counts.
        if (packages.value(name) != later.packages.value(name) && !name.startsWith("wheel:")) {
            changes
                << QString("%1 %2 → %3").arg(name, packages.value(name, "none"), later.packages.value(name, "none"));
        }
    }
    return changes;
}

QJsonObject Lock::toJson() const
{
    const auto componentJson = [](const LockedComponent& component) {
        QJsonObject json{{"name", component.name},
                         {"version", component.version},
                         {"source", component.source},
                         {"commit", component.commit}};
        if (!component.release.isEmpty()) {
            json["release"] = component.release;
        }
        return json;
    };
    QJsonObject json{{"format", lockFormat},
                     {"recipe", recipe},
                     {"base", base},
                     {"targets", QJsonArray::fromStringList(targets)},
                     {"components", toJsonArray(components, componentJson)}};
    if (!baseId.isEmpty() || !packages.isEmpty()) {
        json["baseId"] = baseId;
        json["baseDigest"] = baseDigest;
        json["packages"] = toJsonObject(packages);
    }
    return json;
}

Lock Lock::fromJson(const QJsonObject& json, const QString& origin)
{
    if (json["format"].toInt() > lockFormat) {
        throw Error(tr("%1 was written by a newer Rockyard.").arg(origin), tr("Update Rockyard."));
    }
    if (json["format"].toInt() < 1 || !json["components"].isArray() || !json["base"].isString()) {
        throw Error(tr("%1 is not a lock file.").arg(origin),
                    tr("Get a build's lock with 'rockyard-cli job lock ID', or with Save lock on the Builds page."));
    }
    const auto component = [](const QJsonObject& item) {
        return LockedComponent{item["name"].toString(), item["version"].toString(), item["source"].toString(),
                               item["commit"].toString(), item["release"].toString()};
    };
    return {json["recipe"].toString(),    json["base"].toString(),
            jsonStrings(json["targets"]), fromJsonArray(json["components"], component),
            json["baseId"].toString(),    json["baseDigest"].toString(),
            jsonTextMap(json["packages"])};
}

} // namespace rockyard
