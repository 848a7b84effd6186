#pragma once

#include "core/model/Recipe.h"

#include <QRegularExpression>

#include <functional>

namespace rockyard {

/// Distribution packages, installed unless a shell test passes. With no test: unless they are installed.
struct PackageNeed {
    QString unless;
    QStringList install;

    bool operator==(const PackageNeed&) const = default;
};

struct Switch {
    QString name;
    QString group;
    QStringList needs;
};

struct EntryOption {
    enum class Type { Text, Flag, List };

    QString name;
    QString defaultValue;
    QString help;
    Type type = Type::Text;
    QStringList choices;
    std::vector<Switch> switches;

    /// The chosen switches and all that they need, in the order of their definition.
    QStringList withNeededSwitches(QStringList chosen) const;
};

struct Releases {
    QString url;
    QString match;
};

struct Refusal {
    QString problem;
    QString advice;
};

/// Files of an upstream repository, as they were at one commit.
struct UpstreamFiles {
    QString repository;
    QString commit;
    QStringList files;
};

/// Where a component's source names the version that it wants of another.
struct Pin {
    QStringList files; ///< The first that matches counts.
    QString match;
};

struct CatalogEntry;
using EntryEdit = std::function<void(CatalogEntry&)>;
using Conditions = QMap<QString, QRegularExpression>;

struct EntryVariant {
    Conditions when;
    Conditions unless;
    std::vector<EntryEdit> edits;
};

/// How to get one component into an image. docs/catalog-entries.md explains each key.
struct CatalogEntry {
    enum class Role { Component, Kind, Rocm };
    enum class Wheels { None, WithDependencies, Alone };

    QString name;
    Role role = Role::Component;
    QString group = "Other";
    QString description;
    QString docs;
    QString verified;
    QString verifiedNote;
    std::vector<UpstreamFiles> readAgainst;
    QString source;
    QString tagPrefix;
    QStringList versions; ///< The first is the default.
    Releases releases;
    std::vector<EntryOption> options;

    TextMap needs; ///< Other components, each with the reason.
    QStringList after;
    QString follows;
    QMap<QString, Pin> pins; ///< By the other component.
    TextMap requirements;    ///< Features of the image, each with the reason.
    QStringList provides;
    QStringList prefers;
    QStringList targets;
    QString note;
    int diskGigabytes = 0;
    Refusal refusal;
    std::vector<EntryVariant> variants;

    std::vector<PackageNeed> buildPackages;
    QStringList setUp;
    bool fetch = true;
    bool submodules = true;
    QString folder;
    std::vector<PackageNeed> sourcePackages;
    QStringList prepare;
    QStringList build;
    QStringList preview;
    TextMap buildEnv;
    int gigabytesPerJob = 2;
    bool compilerCache = true;

    std::vector<PackageNeed> packages;
    TextMap env;
    QStringList uninstall;
    Wheels wheels = Wheels::None;
    QStringList install;
    bool shared = false;
    bool buildOnly = false;
    bool isUsersOwn = false;
    std::vector<Check> checks;
    QString versionCommand;
    QString warningCommand;
    QString distribution;

    /// Compiled components get a stage of their own.
    bool isCompiled() const { return !build.isEmpty(); }
    /// Whether a version or a source means anything to it, in any of its variants.
    bool takesVersion() const;
    const EntryOption* findOption(const QString& optionName) const;
};

} // namespace rockyard
