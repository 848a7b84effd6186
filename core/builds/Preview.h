#pragma once

#include "core/jobs/JobLog.h"
#include "core/recipes/Plan.h"

namespace rockyard {

/// The component that can tell what it would build, as Spack does with its concretized tree. Null if there is none.
const PlannedComponent* findPreviewable(const Plan& plan);

/// Builds on the host all that comes before that component's compilation, which a later build then finds cached, and
/// gives what its preview prints. It ends with the connection.
QString previewRecipe(Services& services, const Recipe& recipe, const QString& hostName, const LogSink& progress,
                      const std::stop_token& stop);

} // namespace rockyard
