#pragma once

#include "core/hosts/Services.h"
#include "core/model/Job.h"
#include "core/model/Recipe.h"

namespace rockyard {

struct BuildRequest {
    Recipe recipe;
    QString host;
    QString tag;              ///< Empty for rockyard/RECIPE:USER, which no colleague's build replaces.
    std::optional<Lock> lock; ///< Set to repeat an earlier build's commits and targets.
};

QString defaultTag(const QString& recipeName, const QString& userName);

/// Pins the versions and starts the job on the host, where it runs to its end with or without us.
Job startBuild(Services& services, const BuildRequest& request, const std::stop_token& stop);

/// The request that builds `job` again, with branches as they are now.
BuildRequest repeatOf(const Job& job, const Folders& folders);

/// The Dockerfile that a build on the host would use now.
QString renderForHost(Services& services, const Recipe& recipe, const QString& hostName, const std::stop_token& stop);

} // namespace rockyard
