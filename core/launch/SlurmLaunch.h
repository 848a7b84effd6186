#pragma once

#include "core/launch/Planning.h"
#include "core/launch/Shells.h"

namespace rockyard {

struct SlurmLaunch {
    HostSession host;
    SlurmPlan plan;
    QMap<QString, QString> variables;

    /// For a shell on the login node. Closing that releases the allocation.
    ShellRequest shell(const QStringList& command, std::optional<TerminalSize> terminal,
                       const std::stop_token& stop) const;
};

/// The image among the cluster's archives, or else one to pull.
ImageFacts findClusterImage(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop);
/// The options, with the host's usual account if they name none.
LaunchOptions withClusterDefaults(const Services& services, const LaunchRequest& request);
SlurmLaunch prepareSlurmLaunch(Services& services, const LaunchRequest& request, const std::stop_token& stop);

} // namespace rockyard
