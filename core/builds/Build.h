#pragma once

#include "core/builds/Forecast.h"
#include "core/builds/Pinning.h"
#include "core/recipes/Halt.h"
#include "core/recipes/RecipeLibrary.h"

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
    bool keepsBase = false;    ///< Its registry is not asked whether its tag has moved.
    QString baseOfJob;         ///< With keepsBase. Empty for the last build's.
    bool replacesName = false; ///< Even if another's image has it.
    bool mayOutlastReservation = false;
    QString recipeFile;
    bool recipeIsForeign = false;
    bool awaitsReview = false; ///< The recipe came from elsewhere, and the user has not seen it as it is now.
    bool sharesLayers = false; ///< Podman pushes them to the registry as it builds.
    QString partOf;            ///< As in its job.
    QString node;              ///< Behind a scheduler, the one that has the cache.
    std::optional<Halt> halt;
};

/// A build that is planned, pinned and written out, and has changed nothing yet.
struct PreparedBuild {
    Job job;
    TextMap files; ///< Of the job's folder, by name. The secrets are among them.
    Forecast forecast;
    QStringList cautions; ///< Reasons to think twice before starting.
    bool isShortOfDisk = false;
};

BuildRequest requestFor(const ListedRecipe& listed, const QString& host);

/// The front ends come here by way of nextGate.
PreparedBuild prepareBuild(Services& services, const BuildRequest& request, const std::stop_token& stop);

/// The recipe for the host's GPUs and its copy of the base, with versions as they are now.
PinnedPlan planForHost(Services& services, const HostSession& host, const Recipe& recipe, const std::stop_token& stop);

} // namespace rockyard
