#pragma once

#include "core/model/LaunchPlan.h"

namespace rockyard {

/// Only what it takes to open these GPUs.
LaunchPlan planGpuAccess(const HostFacts& host, const std::vector<Gpu>& chosen);

/// The same for one, as words without spaces, for a host that picks the GPUs itself. runs/on-host.sh joins them.
QStringList flagsOfOneGpu(const HostFacts& host, const Gpu& gpu);

/// WSL2 lists no AMD GPU. It has one device, behind which Windows keeps them all.
void addWslGpus(LaunchPlan& plan, const HostFacts& host);

} // namespace rockyard
