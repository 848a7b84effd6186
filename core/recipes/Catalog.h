#pragma once

#include "core/base/Files.h"
#include "core/model/Recipe.h"

#include <map>

namespace rockyard {

/// Distribution packages, installed unless a shell test passes. With no test: unless they are installed.
struct PackageNeed {
    QString unless;
    QStringList install;
};

/// How to get one component into an image. docs/recipes.md explains each key.
struct CatalogEntry {
    QString name;
    QString group;
    QString description;
    QString verified;
    bool isTemplate = false;
    QString source;
    QString tagPrefix;
    QStringList versions; ///< The first is the default.
    TextMap needs;        ///< Other components, each with the reason.
    TextMap options;
    std::vector<PackageNeed> packages;
    std::vector<PackageNeed> buildPackages;
    std::vector<PackageNeed> sourcePackages;
    QStringList build;
    QStringList uninstall;
    QStringList install;
    TextMap env;
    std::vector<Check> checks;
    QString versionCommand;
    QString warningCommand;

    /// Compiled components get a stage of their own. The others are part of the foundation.
    bool isCompiled() const { return !build.isEmpty(); }
};

class Catalog {
public:
    /// The built-in entries, and the user's, which replace those of the same name.
    static Catalog load(const Folders& folders);

    const std::map<QString, CatalogEntry>& entries() const { return m_entries; }
    /// The entry that builds `choice`. Throws an Error that suggests the nearest name.
    const CatalogEntry& entryFor(const ComponentChoice& choice) const;

private:
    std::map<QString, CatalogEntry> m_entries;
};

} // namespace rockyard
