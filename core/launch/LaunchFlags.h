#pragma once

#include "core/launch/LaunchPlan.h"
#include "core/probe/LiveUse.h"

namespace rockyard {

enum class Lifetime { OneCommand, Lasting };

inline constexpr int usualSharedGigabytes = 64;

QStringList debuggingArguments();
QStringList rdmaArguments();

/// Every flag of `run` for a container in which the host's user works. Throws for options that can't be met.
/// `use` matters only for picking free GPUs.
LaunchPlan planLaunch(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options, Lifetime lifetime,
                      const LiveUse& use = {});

} // namespace rockyard
