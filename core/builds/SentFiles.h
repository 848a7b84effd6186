#pragma once

#include "core/builds/Pinning.h"

namespace rockyard {

/// Makes a folder of ours on this computer a checkout of that commit.
void checkOutHere(const Recipe& recipe, const QString& url, const QString& commit, bool withSubmodules,
                  const QString& folder, const std::stop_token& stop);

/// Brings the host all that the job builds from this computer, and notes its hashes in the lock. The host keeps a
/// mirror of each folder, so that only what differs travels, and the job gets a copy that nothing changes. Gives
/// warnings.
QStringList sendLocalFiles(const Services& services, const HostSession& host, PinnedPlan& pinned, const QString& jobId,
                           const std::stop_token& stop);

/// A job's record comes from its host, which must not choose what this computer sends. So this throws for a recipe that
/// sends something, unless a build that was started here has had the very same.
void requireSentBefore(const Folders& folders, const Recipe& recipe);

/// The paths of this computer whose content is not what the `earlier` lock was made from.
QStringList changedLocalFiles(const Lock& earlier, const Lock& now);
/// A job's record comes from its host. This tells that the recipe in it is one that this computer has built.
bool wasBuiltFromHere(const Folders& folders, const Recipe& recipe);

} // namespace rockyard
