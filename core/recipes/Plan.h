#pragma once

#include "core/model/Lock.h"
#include "core/recipes/Catalog.h"

namespace rockyard {

/// A component with the catalogue's defaults filled in, and its commands ready for the shell.
struct PlannedComponent {
    QString name;
    CatalogEntry entry;
    QString version;
    QString source;
    TextMap buildEnv;
    QString addedBecause; ///< Empty if the recipe names it.

    bool comesFromGit() const;
    /// The version as the repository's tags spell it: 1.18.0 may be v1.18.0.
    QString tagSpelling() const;
};

struct PlannedCheck {
    QString component; ///< Empty for the recipe's own.
    Check check;
};

struct Plan {
    Recipe recipe;
    QStringList targets;
    std::vector<PlannedComponent> components; ///< Each after those it needs.

    const PlannedComponent* find(const QString& name) const;
    /// The components' checks, then the recipe's.
    std::vector<PlannedCheck> checks() const;
    /// A lock with the commits that are known without asking any repository.
    Lock unpinnedLock() const;
};

/// `hostTargets` serve where the recipe names no targets.
Plan makePlan(const Recipe& recipe, const Catalog& catalog, const QStringList& hostTargets);

} // namespace rockyard
