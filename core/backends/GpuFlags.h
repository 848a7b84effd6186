#pragma once

#include "core/model/LaunchPlan.h"

namespace rockyard {

/// Only what it takes to open these GPUs.
LaunchPlan planGpuAccess(const HostFacts& host, const std::vector<Gpu>& chosen);

/// WSL2 lists no AMD GPU. It has one device, behind which Windows keeps them all.
void addWslGpus(LaunchPlan& plan, const HostFacts& host);

} // namespace rockyard
