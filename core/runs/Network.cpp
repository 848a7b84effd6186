#include "core/runs/Network.h"

#include "core/base/Translation.h"

namespace rockyard {

QString NetworkFinding::stateName() const
{
    static const QStringList names{"passed", "warning", "failed", "skipped"};
    return names.at(static_cast<qsizetype>(state));
}

QString NetworkFinding::title() const
{
    const TextMap titles{{reachCheck, tr("Route")},
                         {"rdma", tr("RDMA devices")},
                         {"gid", tr("GID index")},
                         {"limits", tr("Limits")},
                         {"versions", tr("Versions")}};
    return titles.value(check, check);
}

std::optional<int> NetworkHost::gidIndex() const
{
    const auto isLikeFirst = [this](const auto& entry) { return entry.second == gidIndices.begin()->second; };
    return !gidIndices.empty() && std::ranges::all_of(gidIndices, isLikeFirst)
               ? std::optional(gidIndices.begin()->second)
               : std::nullopt;
}

TextMap Network::variablesOf(std::size_t rank) const
{
    const NetworkHost& host = hosts.at(rank);
    TextMap variables{
        {"NCCL_SOCKET_IFNAME", host.interface}, {"GLOO_SOCKET_IFNAME", host.interface}, {"VLLM_HOST_IP", host.address}};
    if (const std::optional<int> index = host.gidIndex()) {
        variables["NCCL_IB_GID_INDEX"] = QString::number(*index);
    }
    return variables;
}

bool Network::hasFailed() const
{
    return std::ranges::any_of(hosts, [](const NetworkHost& host) {
        return std::ranges::count(host.findings, NetworkFinding::State::Failed, &NetworkFinding::state) > 0;
    });
}

} // namespace rockyard
