#include "core/model/LaunchRequest.h"

namespace rockyard {

LaunchDefaults LaunchOptions::over(const LaunchDefaults& defaults) const
{
    return {workspace.value_or(defaults.workspace), ports.value_or(defaults.ports), debug.value_or(defaults.debug),
            rdma.value_or(defaults.rdma),           sync.value_or(defaults.sync),   defaults.syncTarget};
}

bool isWithin(const QString& path, const QString& folder)
{
    return (path + '/').startsWith(folder + '/');
}

} // namespace rockyard
