#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

/// What stands for an engine on a cluster.
namespace rockyard {

/// It keeps images as archives in the shared home, and runs nothing. `about` is the first part of slurm/probe.sh.
EngineFacts engineOfLoginNode(const Account& account, const QString& version, const Fields& about);
/// A compute node has the Podman that the job finds there, and the memory and processors that Slurm grants.
HostFacts factsOfComputeNode(const HostFacts& login);

} // namespace rockyard
