#pragma once

#include "core/probe/Probe.h"
#include "core/recipes/Resolver.h"

namespace rockyard {

struct PinnedPlan {
    Plan plan;
    Lock lock;
};

/// Turns each branch and tag into a commit, `latest` into a release, and reads the versions that components pin.
PinnedPlan pinVersions(const Services& services, const HostSession& host, const Recipe& recipe, const Catalog& catalog,
                       const Surroundings& surroundings, const TextMap& secrets, const std::stop_token& stop);

/// Takes the targets, commits, releases and packages of an earlier build. Throws if the recipe has changed in a way
/// that the lock doesn't cover.
PinnedPlan replayLock(const Recipe& recipe, const Catalog& catalog, const std::optional<BaseFacts>& base,
                      const Lock& earlier);

} // namespace rockyard
