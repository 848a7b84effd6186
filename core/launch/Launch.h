#pragma once

#include "core/launch/Containers.h"
#include "core/model/LaunchPlan.h"

namespace rockyard {

/// For a request that spares others: the user has to say whether to share the GPUs.
class GpusTaken : public Error {
public:
    using Error::Error;
};

struct Launched {
    HostSession host;
    ImageFacts image;
    LaunchPlan plan; ///< Its notes include what the launch found.
    QString container;
    QStringList devices;  ///< Those that were seen to open inside.
    QString syncedFolder; ///< Of this computer.
};

/// Probes the host again, and starts a persistent container for its user. One launched before from the same image and
/// options is reused.
Launched launchContainer(Services& services, LaunchRequest request, const std::stop_token& stop);

/// The plan, with the GPUs' use read if the options ask for free ones.
LaunchPlan planOnHost(const HostSession& host, const ImageFacts& image, const LaunchOptions& options, bool persistent,
                      const std::stop_token& stop);

/// The engine's command that starts the container. Without a name in the request it gets the usual one.
QStringList launchCommand(const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                          const LaunchPlan& plan);

/// An empty one is fine.
void requireContainerName(const QString& name);

} // namespace rockyard
