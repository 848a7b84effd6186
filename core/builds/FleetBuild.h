#pragma once

#include "core/builds/Build.h"
#include "core/images/ImageCopy.h"

namespace rockyard {

/// Hosts that can all use one image.
struct BuildGroup {
    QStringList targets;
    QStringList hosts; ///< The fittest to build comes first.
};

/// `fixedTargets` are the recipe's or the lock's, and make one group of all. `history` tells who has a cache.
std::vector<BuildGroup> groupForBuilding(std::vector<HostFacts> hosts, const QString& recipe,
                                         const QStringList& fixedTargets, const std::vector<Job>& history);

/// Builds once for each group, and delivers that image to the group's other hosts. The request's own host is ignored.
/// Stopping leaves the builds running, and a second call finds their work cached.
std::vector<Delivery> buildOnHosts(Services& services, const BuildRequest& request, const QStringList& hosts,
                                   const CopyRoute& route, const DeliveryReport& report, const std::stop_token& stop);

} // namespace rockyard
