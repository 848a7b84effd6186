#pragma once

#include "core/runs/Network.h"
#include "core/runs/Sites.h"

namespace rockyard {

/// Finds the address and the interface at which the others reach each host, and whether they answer each other there.
/// How this computer reaches them plays no part.
Network findRoutes(const std::vector<Site>& sites, int portCount, const std::stop_token& stop);

} // namespace rockyard
