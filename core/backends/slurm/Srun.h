#pragma once

#include "core/model/ContainerSpec.h"
#include "core/model/LaunchPlan.h"

namespace rockyard {

struct SlurmRuntime {
    QString name;
    QString title;
    bool Cluster::* isThere = nullptr; ///< Null for one that only a compute node can tell of.
};
std::vector<SlurmRuntime> slurmRuntimes();

/// A launch through srun. Its flags are srun's, and `script` is what srun starts on the node.
struct SlurmPlan {
    LaunchPlan launch;
    QString script;
    QStringList arguments;
    QStringList argumentsByName; ///< With the image's name for its id, so that they follow a rebuild.
    bool usesPyxis = false;
    QString variables; ///< As launch/variables.sh reads them. A secret comes from the variable of its name.

    /// Without a command it starts a shell.
    QStringList srun(const QString& jobName, const QStringList& command, bool onTerminal) const;
    /// For a job that is submitted first: the flags of sbatch, and the words between srun's own and the command.
    QStringList resources(int nodes) const;
    QStringList step() const;
    /// With its variables, for the user to run.
    QStringList printable(const QStringList& command) const;
    /// It takes its command as arguments. `remark` is lines of comment.
    QString sbatchScript(const ImageFacts& image, const QString& remark) const;
};

/// An image without an id is one that the node pulls. The host need not be a login node, for an export.
SlurmPlan renderForSlurm(const HostFacts& host, const ContainerSpec& spec, const SlurmRequest& request);

} // namespace rockyard
