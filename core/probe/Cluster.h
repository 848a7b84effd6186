#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"
#include "core/remote/Connection.h"

namespace rockyard {

/// Reads the output of slurm/probe.sh.
Cluster readCluster(const Sections& probe);
Cluster askCluster(Connection& connection, const std::stop_token& stop);

/// Makes the facts those of a login node, whose engine is the folder of image archives in the shared home.
void becomeLoginNode(HostFacts& facts, const Sections& probe);

Error notALoginNode(const QString& hostName);

void cancelQueuedJob(Connection& connection, const QString& id, const std::stop_token& stop);

} // namespace rockyard
