#pragma once

#include <QMap>
#include <QStringList>

#include <vector>

namespace rockyard {

struct LockedComponent {
    QString name;
    QString version; ///< As the recipe or the catalogue names it.
    QString source;
    QString commit;  ///< Empty for what doesn't come from git.
    QString release; ///< What the version `latest` stood for.
    QString content; ///< For a folder of this computer: the SHA-256 of all that was built from.

    bool operator==(const LockedComponent&) const = default;
};

/// What a build's moving names stood for. The base's identity and the packages are known once the image is made.
struct Lock {
    QString recipe;
    QString base;
    QStringList targets;
    std::vector<LockedComponent> components;
    QString baseId;
    QString baseDigest;              ///< NAME@sha256:…, for a base that came from a registry.
    QMap<QString, QString> packages; ///< Versions by apt:NAME, pip:NAME, or wheel:NAME for one built here.
    QMap<QString, QString> files;    ///< The SHA-256 of what else came from this computer, by its path there.

    bool operator==(const Lock&) const = default;
    const LockedComponent* find(const QString& name) const;
    /// "pip:rich 13.0 → 13.1" for each apt or pip package that `later` has otherwise.
    QStringList packageChanges(const Lock& later) const;
    /// Leaves out what is not known yet.
    QString toText(int indent = 4) const;
    /// `origin` names the file in errors.
    static Lock fromText(const QString& text, const QString& origin);
};

} // namespace rockyard
