#pragma once

#include "core/runs/Network.h"
#include "core/runs/Sites.h"

namespace rockyard {

bool allHaveRdma(const std::vector<Site>& sites);

/// The quick checks, in containers with these options: routes, RDMA devices, GID indices, limits and versions.
Network checkNetwork(Services& services, const std::vector<Site>& sites, const LaunchOptions& options, int portCount,
                     const std::stop_token& stop);

/// Those, and the bandwidth by perftest and rccl-tests where the image has them. The image is copied to the hosts that
/// lack it. Of the request, only the image and the options count.
Network testNetwork(Services& services, const QStringList& hosts, const LaunchRequest& request, const RunReport& report,
                    const std::stop_token& stop);

} // namespace rockyard
