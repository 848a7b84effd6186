#pragma once

#include "core/base/Error.h"
#include "core/model/Lock.h"
#include "core/recipes/Catalog.h"

namespace rockyard {

/// The version that stands for an entry's newest release.
inline constexpr const char* latestVersion = "latest";

/// A submodule behind SSH, which this computer fetches for a repository that the host does.
struct SentSubmodule {
    QString name;
    QString path;
    QString url;
    QString commit;
};

/// A component with the catalogue's defaults filled in, and its commands ready for the shell.
struct PlannedComponent {
    QString name;
    CatalogEntry entry; ///< With the variants that apply.
    QString version;
    QString source;
    TextMap options;
    TextMap buildEnv;
    QStringList patches;
    QString secret;
    bool editable = false;
    QString addedBecause; ///< Empty if the recipe names it.
    std::vector<SentSubmodule> sentSubmodules;

    bool isFetched() const { return entry.isCompiled() && entry.fetch && !source.isEmpty(); }
    bool comesFromGit() const;
    bool comesFromFolder() const;
    /// True if its source reaches the host from this computer: a folder, or a repository behind SSH.
    bool isSent() const;
    /// The version as the repository's tags spell it: 1.18.0 may be v1.18.0.
    QString tagSpelling() const;
};

struct PlannedCheck {
    QString component; ///< Empty for the recipe's own.
    Check check;
};

/// Something that only the base can give.
struct BaseRequirement {
    QString feature;
    Error ifMissing;
};

struct Plan {
    Recipe recipe;
    QStringList targets;
    std::optional<BaseFacts> base;
    std::vector<PlannedComponent> components; ///< The shared ones first, and each after those it needs.
    bool pinsAreRead = false;                 ///< That takes a host. Until then, pinned components have their defaults.
    QStringList pinNotes;                     ///< Where a version is not the one that another component's source pins.

    const PlannedComponent* find(const QString& name) const;
    /// Throws an Error that suggests the nearest name.
    const PlannedComponent& require(const QString& name) const;
    /// All that `component` needs, however indirectly, in the plan's order.
    std::vector<const PlannedComponent*> needsOf(const PlannedComponent& component) const;
    /// The first component whose source pins that one.
    const PlannedComponent* pinnerOf(const QString& name) const;
    /// False where the recipe leaves that to the catalogue, or to a pin.
    bool recipeGivesVersion(const QString& name) const;
    /// Empty while unknown.
    QString rocmVersion() const;
    std::vector<BaseRequirement> baseRequirements() const;
    /// True where GPU code is compiled by the base's own hipcc, should it have one.
    bool usesCompilerOfBase() const;
    Error unknownTargetProblem(const QString& target) const;
    Error triggerProblem(const QString& trigger) const;
    Error missingPackagesProblem(const QString& packages) const;
    /// The entries' warnings.
    QStringList notes() const;
    /// The components' checks, then the recipe's.
    std::vector<PlannedCheck> checks() const;
    /// A lock with the commits that are known without asking any repository.
    Lock unpinnedLock() const;
};

} // namespace rockyard
