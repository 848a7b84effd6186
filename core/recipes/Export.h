#pragma once

#include "core/recipes/Plan.h"

namespace rockyard {

/// What the workflow expects the exported Dockerfile to be called, at the top of the repository.
QString exportedDockerfileName(const Recipe& recipe);

/// A GitHub Actions workflow that builds the exported Dockerfile, and runs the checks that need no GPU.
QString writeGitHubWorkflow(const Plan& plan);

/// Throws unless the recipe takes ROCm from Spack.
QString exportSpackYaml(const Plan& plan);

} // namespace rockyard
