#pragma once

#include "core/model/Job.h"
#include "core/recipes/Plan.h"

namespace rockyard {

struct Dockerfile {
    QString text;
    std::vector<BuildStep> steps; ///< One for each instruction, in order.
};

/// Needs no build context, and suits Docker's two builders and Podman alike.
/// A component that `lock` has no commit for is fetched by the name of its version.
Dockerfile renderDockerfile(const Plan& plan, const Lock& lock);

} // namespace rockyard
