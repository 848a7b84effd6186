#pragma once

#include "core/builds/Build.h"

/// Requests that are made from an earlier build.
namespace rockyard {

/// As it was built.
Recipe recipeOf(const Job& job, const Catalog& catalog);
/// Where its recipe is, or would be saved: a starter, or a recipe that was in no file, goes among the user's.
QString recipePathOf(const Job& job, const Folders& folders);

/// Builds `job` again, with its base and its branches as they are now.
BuildRequest repeatOf(const Job& job, const Folders& folders);
/// Builds it again from its lock.
BuildRequest replayOf(const Job& job, const Folders& folders);
/// Goes on where `job` stopped, on its base and with its commits, so that its finished steps are cached. After a
/// failure it has the fix that the diagnosis offers, or else branches as they are now, which may hold one. A recipe
/// that has been saved since is taken as it is now.
BuildRequest retryOf(const Job& job, const Folders& folders);

} // namespace rockyard
