#pragma once

#include "core/runs/RunRequest.h"
#include "core/runs/Sites.h"

namespace rockyard {

/// Starts a job for each combination on each host, and gives them as they are once all have been taken in. They go on
/// without us. On several hosts, all start or none does.
std::vector<Job> submitRuns(Services& services, const RunRequest& request, const RunReport& report,
                            const std::stop_token& stop);

} // namespace rockyard
