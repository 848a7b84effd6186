#include "core/model/HostFacts.h"

namespace rockyard {

const EngineFacts& HostFacts::requireEngine() const
{
    if (engine) {
        return *engine;
    }
    throw engineProblem.value_or(Error(QString("%1 has not been probed.").arg(hostName), "Probe it first."));
}

QStringList HostFacts::targets() const
{
    QStringList found;
    for (const Gpu& gpu : gpus) {
        if (!gpu.target.isEmpty() && !found.contains(gpu.target)) {
            found << gpu.target;
        }
    }
    return found;
}

QString HostFacts::gpuSummary() const
{
    std::map<QString, QStringList> addressesByName;
    for (const Gpu& gpu : gpus) {
        addressesByName[gpu.name] << gpu.pci;
    }
    QStringList parts;
    for (auto& [name, addresses] : addressesByName) {
        const qsizetype partitions = addresses.size();
        const bool partitioned = addresses.removeDuplicates() > 0;
        parts << QString("%1 × %2").arg(addresses.size()).arg(name) +
                     (partitioned ? QString(" (%1 partitions)").arg(partitions) : QString());
    }
    return parts.isEmpty() ? "No AMD GPU" : parts.join(", ");
}

} // namespace rockyard
