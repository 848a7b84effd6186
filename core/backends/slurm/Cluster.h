#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"
#include "core/remote/Connection.h"

namespace rockyard {

/// Reads the output of slurm/probe.sh.
Cluster readCluster(const Sections& probe);
Cluster askCluster(Connection& connection, const std::stop_token& stop);

Error notALoginNode(const QString& hostName);

void cancelQueuedJob(Connection& connection, const QString& id, const std::stop_token& stop);

} // namespace rockyard
