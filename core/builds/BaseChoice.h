#pragma once

#include "core/model/Job.h"
#include "core/probe/Probe.h"

/// A base's tag moves in its registry, as a branch does in its repository.
namespace rockyard {

struct ChosenBase {
    QString name;    ///< For FROM. A new base goes by its digest, since its tag on the host is other users' too.
    QString change;  ///< Says so if the tag has moved.
    QString warning; ///< Says so if the registry could not tell.
    bool isFromRegistry = false;
};

/// Without its tag and its digest.
QString withoutVersion(const QString& reference);
/// Those of its repository, in its registry and on the host.
QStringList listTags(const HostSession& host, const QString& base, const std::stop_token& stop);

/// The last build on the host that started from `base`, if possible one of this recipe.
std::optional<Job> lastBuildOn(const std::vector<Job>& history, const QString& host, const QString& base,
                               const QString& recipe);
/// What the registry has under the tag `base` now.
ChosenBase followBase(const HostSession& host, const QString& base, const std::optional<Job>& last,
                      const std::stop_token& stop);
/// What `last` started from, or else what the host has under the tag. No registry is asked.
ChosenBase keepBase(const HostSession& host, const QString& base, const std::optional<Job>& last,
                    const std::stop_token& stop);

} // namespace rockyard
