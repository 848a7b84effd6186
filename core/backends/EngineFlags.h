#pragma once

#include "core/model/ContainerSpec.h"
#include "core/model/LaunchPlan.h"

/// A container as flags of Docker's or Podman's `run`.
namespace rockyard {

/// Every flag for a container in which the host's user works. Throws for what this engine can't give.
LaunchPlan renderForEngine(const HostFacts& host, const ContainerSpec& spec);

QStringList bindArguments(const Mount& mount);
QStringList debuggingArguments();
QStringList rdmaArguments();

} // namespace rockyard
