#include "core/model/HostFacts.h"

#include "core/base/Quoting.h"
#include "core/base/Text.h"

namespace rockyard {

EngineProblem::EngineProblem(QString summary, const QString& lead, const QString& fix, QString detail)
    : Error(std::move(summary), QString(lead + ' ' + fix).trimmed(), std::move(detail)), m_lead(lead), m_fix(fix)
{
}

QString NvidiaCdi::commandToWrite() const
{
    return "sudo nvidia-ctk cdi generate " + shellQuote("--output=" + path);
}

const EngineFacts& HostFacts::requireEngine() const
{
    if (engine) {
        return *engine;
    }
    throw engineProblem.value_or(EngineProblem(tr("%1 has not been checked yet.").arg(hostName),
                                               tr("Refresh it on the Hosts page, or run 'rockyard-cli host probe'."),
                                               {}));
}

QStringList HostFacts::cdiNames() const
{
    if (!engine || !(engine->isPodman() || engine->readsCdi)) {
        return {};
    }
    static const QRegularExpression kind(R"(^nvidia\.com/gpu=)");
    return engine->cdiDevices ? engine->cdiDevices->filter(kind).replaceInStrings(kind, QString()) : nvidiaCdi.names;
}

QStringList HostFacts::targets() const
{
    QStringList found;
    for (const Gpu& gpu : gpus) {
        if (gpu.isAmd() && !gpu.target.isEmpty() && !found.contains(gpu.target)) {
            found << gpu.target;
        }
    }
    return found;
}

QStringList HostFacts::buildTargets() const
{
    if (cluster) {
        return cluster->targets;
    }
    QStringList discrete = targets();
    discrete.removeIf([this](const QString& target) {
        return std::ranges::none_of(gpus, [&](const Gpu& gpu) { return gpu.target == target && !gpu.isApu; });
    });
    return discrete.isEmpty() ? targets() : discrete;
}

std::vector<GpuParts> HostFacts::wholeGpus() const
{
    std::vector<GpuParts> wholes;
    for (const Gpu& gpu : gpus) {
        const auto whole = std::ranges::find(wholes, gpu.pci, [](const GpuParts& parts) { return parts.front().pci; });
        (whole == wholes.end() ? wholes.emplace_back() : *whole).push_back(gpu);
    }
    return wholes;
}

QString HostFacts::gpuSummary() const
{
    if (cluster && cluster->gpus.all > 0) {
        return QString("%1 × %2")
            .arg(cluster->gpus.all)
            .arg(cluster->gpuTypes.isEmpty() ? "GPU" : cluster->gpuTypes.join(", "));
    }
    std::map<QString, QStringList> addressesByName;
    for (const Gpu& gpu : gpus) {
        addressesByName[gpu.name] << gpu.pci;
    }
    QStringList parts;
    for (auto& [name, addresses] : addressesByName) {
        const qsizetype partitions = std::ranges::count_if(
            gpus, [&model = name](const Gpu& gpu) { return gpu.name == model && gpu.partition >= 0; });
        addresses.removeDuplicates();
        parts << QString("%1 × %2").arg(addresses.size()).arg(name) +
                     (partitions > 1 ? tr(" (%1 partitions)").arg(partitions) : QString());
    }
    if (hiddenGpus > 0) {
        parts << tr("%1 hidden").arg(hiddenGpus);
    }
    if (hasOnlyWslGpus()) {
        parts << tr("Through WSL2");
    }
    return parts.isEmpty() ? tr("No GPU") : parts.join(", ");
}

QStringList HostFacts::systemSummary() const
{
    QStringList parts{isWsl ? tr("%1 on WSL2").arg(system) : system, cpus == 1 ? tr("1 CPU") : tr("%1 CPUs").arg(cpus),
                      tr("%1 of memory").arg(formatBytes(memoryBytes))};
    if (std::ranges::any_of(gpus, &Gpu::isAmd)) {
        parts << (amdDriver.version.isEmpty() ? tr("Linux %1 with its own amdgpu driver").arg(kernel)
                                              : "amdgpu " + amdDriver.version);
    }
    if (!nvidiaDriver.version.isEmpty()) {
        parts << tr("NVIDIA driver %1").arg(nvidiaDriver.version);
    }
    std::map<QString, int> links;
    for (const RdmaDevice& device : rdma) {
        ++links[device.link + ' ' + (device.active ? device.rate : "(down)")];
    }
    for (const auto& [link, count] : links) {
        parts << QString("RDMA: %1 × %2").arg(count).arg(link);
    }
    if (selinuxEnforcing) {
        parts << tr("SELinux enforcing");
    }
    parts.removeAll(QString());
    return parts;
}

QString builderName(Builder builder)
{
    switch (builder) {
    case Builder::DockerLegacy:
        return "legacy builder"; // Not translated: jobs store it.
    case Builder::BuildKit:
        return "BuildKit";
    case Builder::Podman:
        break;
    }
    return "Podman";
}

QString ownerLabel(const Account& account)
{
    return QString("org.rockyard.owner=%1").arg(account.uid);
}

} // namespace rockyard
