#pragma once

#include "core/model/LaunchPlan.h"
#include "core/probe/Probe.h"

/// The home that a user has in their containers of an image.
namespace rockyard {

/// For an engine that would make the volume without the label that marks it as the user's.
void labelHomeVolume(const HostSession& host, const LaunchPlan& plan, const std::stop_token& stop);

/// Those of launch/set-up-user.sh.
QStringList userSetUpArguments(const HostFacts& host, const LaunchPlan& plan);

} // namespace rockyard
