#pragma once

#include "core/hosts/Probe.h"
#include "core/recipes/Plan.h"

namespace rockyard {

/// Turns each branch, tag and release into a commit. The host asks the repositories, since it is the one that
/// will fetch from them.
Lock pinVersions(const HostSession& host, const Plan& plan, const std::stop_token& stop);

/// Takes the commits of an earlier build. Throws if the recipe has changed in a way that the lock doesn't cover.
Lock replayLock(const Plan& plan, const Lock& earlier);

} // namespace rockyard
