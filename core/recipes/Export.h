#pragma once

#include "core/recipes/Plan.h"

namespace rockyard {

/// What may be something else the next time that an export is built.
QStringList unpinnedVersions(const Plan& plan, const Lock& lock);
QString describeUnpinned(const Plan& plan, const Lock& lock);

/// Throws if its build takes files from this computer that an export can't carry.
void requireExportable(const Plan& plan);

/// Writes what `docker build FOLDER` needs. Throws, and writes nothing, if that would change a file that is there.
void exportFolder(const Plan& plan, const Lock& lock, const QString& folder);

/// What the workflow expects the exported Dockerfile to be called, at the top of the repository.
QString exportedDockerfileName(const Recipe& recipe);

/// A GitHub Actions workflow that builds the exported Dockerfile, and runs the checks that need no GPU.
QString writeGitHubWorkflow(const Plan& plan);

} // namespace rockyard
