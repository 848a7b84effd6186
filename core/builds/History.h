#pragma once

#include "core/base/Json.h"
#include "core/builds/Upstreams.h"

namespace rockyard {

/// A commit. In a list of releases or tags, each has the one before it as its parent.
struct Revision {
    QString id;
    QStringList parents;
    QString subject;
    QString author;
    QString date;

    /// With a commit's id cut short.
    QString name() const;
    QString describe() const { return (name() + ' ' + subject).trimmed(); }
};
ROCKYARD_JSON(Revision, id, parents, subject, author, date) // NOLINT

/// What leads from one version to another.
struct History {
    Revision earlier;
    Revision later;
    std::vector<Revision> added; ///< What only the later has. Each comes before its parents.
    QStringList mergeBases;
    int dropped = 0; ///< How many only the earlier has.

    /// Those of `versions` that lie between the two, in the order of `isBefore`.
    static History ofList(const QString& earlier, const QString& later, QStringList versions,
                          const std::function<bool(const QString&, const QString&)>& isBefore);
    Revision find(const QString& id) const;
};
ROCKYARD_JSON(History, earlier, later, added, mergeBases, dropped) // NOLINT

/// For a component from git, or from a folder in a repository. The two are branches, tags or commits.
History askHistory(Services& services, const QString& hostName, const Recipe& recipe, const PlannedComponent& component,
                   const QString& earlier, const QString& later, const std::stop_token& stop);

/// Of `tags`, those of the same series as the two. They go by the date in them, or else by their numbers.
History historyOfTags(const QString& earlier, const QString& later, QStringList tags);

} // namespace rockyard
