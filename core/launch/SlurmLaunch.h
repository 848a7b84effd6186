#pragma once

#include "core/launch/LaunchPlan.h"
#include "core/launch/Shells.h"

namespace rockyard {

/// A launch through srun. Its flags are srun's, and `task` is what srun starts on the node.
struct SlurmPlan {
    LaunchPlan launch;
    QStringList task;
    bool usesPyxis = false;
    QString variables; ///< As launch/variables.sh reads them. A secret comes from the variable of its name.

    /// Without a command it starts a shell.
    QStringList srun(const QString& jobName, const QStringList& command, bool onTerminal) const;
    /// With its variables, for the user to run.
    QStringList printable(const QStringList& command) const;
};

/// On a cluster a launch asks for a number of GPUs, and Slurm picks them.
int gpusToAskFor(const HostFacts& host, const QString& list);

/// Pure. An image without an id is one that the node pulls. The host need not be a login node, for an export.
SlurmPlan planSlurmLaunch(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options);

struct SlurmLaunch {
    HostSession host;
    SlurmPlan plan;
    QMap<QString, QString> variables;

    /// For a shell on the login node. Closing that releases the allocation.
    ShellRequest shell(const QStringList& command, std::optional<TerminalSize> terminal,
                       const std::stop_token& stop) const;
};

/// The image on the cluster's shelf, or else one to pull.
ImageFacts findClusterImage(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop);
/// The options, with the host's usual account if they name none.
LaunchOptions withClusterDefaults(const Services& services, const LaunchRequest& request);
SlurmLaunch prepareSlurmLaunch(Services& services, const LaunchRequest& request, const std::stop_token& stop);

} // namespace rockyard
