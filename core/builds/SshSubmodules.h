#pragma once

#include "core/builds/Pinning.h"

namespace rockyard {

/// Gives the components whose repositories the recipe names, and the host fetches, their submodules behind SSH. The
/// host is asked once for each commit.
void findSshSubmodules(const Services& services, const HostSession& host, PinnedPlan& pinned, const TextMap& secrets,
                       const std::stop_token& stop);

} // namespace rockyard
