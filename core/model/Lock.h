#pragma once

#include <QJsonObject>
#include <QStringList>

#include <vector>

namespace rockyard {

struct LockedComponent {
    QString name;
    QString version; ///< As the recipe or the catalogue names it.
    QString source;
    QString commit; ///< Empty for what doesn't come from git.

    bool operator==(const LockedComponent&) const = default;
};

/// What a build's moving names stood for when it started.
struct Lock {
    QString recipe;
    QString base;
    QStringList targets;
    std::vector<LockedComponent> components;

    bool operator==(const Lock&) const = default;
    const LockedComponent* find(const QString& name) const;
    QJsonObject toJson() const;
    /// `origin` names the file in errors.
    static Lock fromJson(const QJsonObject& json, const QString& origin);
};

} // namespace rockyard
