#pragma once

#include "core/builds/Outlook.h"
#include "core/builds/Pinning.h"

namespace rockyard {

struct BuildRequest {
    Recipe recipe; ///< With its patch files read.
    QString host;
    QString tag;                     ///< Empty for rockyard/RECIPE:USER, which no colleague's build replaces.
    std::optional<Lock> lock;        ///< Set to repeat an earlier build exactly.
    std::optional<bool> hostNetwork; ///< Without it, as the host's setting says.
    int mostJobs = 0;                ///< For each compiling step. Zero for as many as fit.
    QStringList cautions;
    SlurmRequest slurm;        ///< For a login node, over its defaults.
    bool sharesLayers = false; ///< Podman pushes them to the registry as it builds.
};

/// A build that is planned, pinned and written out, and has changed nothing yet.
struct PreparedBuild {
    Job job;
    TextMap files; ///< Of the job's folder, by name. The secrets are among them.
    Outlook outlook;
    QStringList cautions; ///< Reasons to think twice before starting.
    bool isShortOfDisk = false;
};

QString defaultTag(const QString& recipeName, const QString& userName);

PreparedBuild prepareBuild(Services& services, const BuildRequest& request, const std::stop_token& stop);
/// Starts the job on the host, where it runs to its end with or without us.
Job startBuild(Services& services, const PreparedBuild& build, const std::stop_token& stop);

/// The request that builds `job` again, with branches as they are now.
BuildRequest repeatOf(const Job& job, const Folders& folders);

/// The request that goes on where `job` stopped, with its commits, so that its finished steps are cached. After a
/// failure it has the fix that the diagnosis offers, or else branches as they are now, which may hold one.
BuildRequest retryOf(const Job& job, const Folders& folders);

/// The recipe for the host's GPUs and its copy of the base, with versions as they are now.
PinnedPlan planForHost(Services& services, const HostSession& host, const Recipe& recipe, const std::stop_token& stop);

} // namespace rockyard
