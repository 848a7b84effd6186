#pragma once

#include "core/backends/slurm/Srun.h"
#include "core/launch/Planning.h"
#include "core/launch/Shells.h"

namespace rockyard {

/// A container that a scheduler starts on one of its nodes, for as long as its shell lasts.
struct Allocation {
    HostSession host;
    SlurmPlan plan;
    LaunchOptions options; ///< With the image's variables, and its synced folder, which is yet to be sent.
    QString name;          ///< Of its job.

    /// For a shell on the login node. Closing that releases the allocation.
    ShellRequest shell(const QStringList& command, std::optional<TerminalSize> terminal,
                       const std::stop_token& stop) const;
};

SlurmPlan planAllocation(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options);
/// The image among the cluster's archives, or else one to pull.
ImageFacts findImageForNodes(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop);
/// The options, with the host's usual account if they name none.
LaunchOptions withClusterDefaults(const Services& services, const LaunchRequest& request);
Allocation prepareAllocation(Services& services, const LaunchRequest& request, bool asRoot,
                             const std::stop_token& stop);

} // namespace rockyard
