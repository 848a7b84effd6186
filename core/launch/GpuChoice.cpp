#include "core/launch/GpuChoice.h"

namespace rockyard {
namespace {

bool namesGpu(const QString& word, const Gpu& gpu)
{
    const QString address = word.count(':') == 1 ? "0000:" + word.toLower() : word.toLower();
    return word == QString::number(gpu.index) || address == gpu.pci || address == stableName(gpu) ||
           (!word.isEmpty() && (word == gpu.device || (!gpu.isAmd() && word == gpu.id)));
}

std::vector<Gpu> withoutIntegrated(std::vector<Gpu> gpus)
{
    if (!std::ranges::all_of(gpus, &Gpu::isApu)) {
        std::erase_if(gpus, [](const Gpu& gpu) { return gpu.isApu; });
    }
    return gpus;
}

bool isIdlePartition(const Gpu& gpu, const GpuUse& use)
{
    return gpu.partition >= 0 && use.fault.isEmpty() && !use.processes.empty() &&
           std::ranges::all_of(use.processes, [&](const GpuProcess& process) {
               return !process.partitions.isEmpty() && !process.partitions.contains(gpu.partition);
           });
}

std::vector<Gpu> pickFree(const HostFacts& host, int count, const LiveUse& use)
{
    std::vector<Gpu> free = withoutIntegrated(host.gpus);
    const auto isWhollyFree = [&](const Gpu& gpu) { return use.of(gpu).isFree(gpu); };
    std::erase_if(free, [&](const Gpu& gpu) { return !isFreeToPick(gpu, use); });
    if (std::ssize(free) < count) {
        throw Error(tr("%1 has %2 free %3, not %4.")
                        .arg(host.hostName, QString::number(free.size()), free.size() == 1 ? "GPU" : "GPUs",
                             QString::number(count)),
                    tr("Ask for fewer, name the GPUs that you will share, or submit a run, which waits for them."));
    }
    // A partition beside a busy one shares its GPU's power and memory links.
    std::ranges::stable_partition(free, isWhollyFree);
    free.resize(count);
    std::ranges::sort(free, {}, &Gpu::index);
    return free;
}

} // namespace

QString stableName(const Gpu& gpu)
{
    return gpu.partition < 0 ? gpu.pci : QString("%1#%2").arg(gpu.pci).arg(gpu.partition);
}

QString stableNames(const std::vector<Gpu>& gpus)
{
    QStringList names;
    std::ranges::transform(gpus, std::back_inserter(names), stableName);
    return names.isEmpty() ? "none" : names.join(',');
}

bool isFreeToPick(const Gpu& gpu, const LiveUse& use)
{
    return use.of(gpu).isFree(gpu) || isIdlePartition(gpu, use.of(gpu));
}

bool isOpenTo(const Account& account, const Gpu& gpu, const LiveUse& use)
{
    const GpuUse now = use.of(gpu);
    const auto isOwn = [&account](const GpuProcess& process) {
        return process.user == account.name && !process.isClaim;
    };
    return isFreeToPick(gpu, use) ||
           (now.fault.isEmpty() && !now.processes.empty() && std::ranges::all_of(now.processes, isOwn));
}

std::vector<Gpu> gpusOpenTo(const Account& account, std::vector<Gpu> gpus, const LiveUse& use)
{
    std::erase_if(gpus, [&](const Gpu& gpu) { return !isOpenTo(account, gpu, use); });
    return gpus;
}

int freeGpusWanted(const QString& list)
{
    return list.startsWith("free:") ? std::max(list.mid(5).toInt(), 0) : 0;
}

std::vector<Gpu> selectGpus(const HostFacts& host, const QString& list, const LiveUse& use)
{
    if (list == "all" || list == "none") {
        return list == "all" ? host.gpus : std::vector<Gpu>();
    }
    if (list == discreteGpus) {
        return withoutIntegrated(host.gpus);
    }
    if (const int count = freeGpusWanted(list); count > 0) {
        return pickFree(host, count, use);
    }
    QStringList words = list.split(',');
    for (QString& word : words) {
        word = word.trimmed();
        if (std::ranges::none_of(host.gpus, [&](const Gpu& gpu) { return namesGpu(word, gpu); })) {
            throw Error(tr("%1 has no GPU '%2'.").arg(host.hostName, word),
                        word.contains('#') ? tr("Its GPUs may have been repartitioned. Choose them again.")
                                           : tr("Give all, none, free:N, or indices, PCI addresses or device paths as "
                                                "'rockyard-cli host probe %1' prints them.")
                                                 .arg(host.hostName));
        }
    }
    std::vector<Gpu> chosen;
    std::ranges::copy_if(host.gpus, std::back_inserter(chosen), [&](const Gpu& gpu) {
        return std::ranges::any_of(words, [&](const QString& word) { return namesGpu(word, gpu); });
    });
    return chosen;
}

QStringList sharingWarnings(const std::vector<Gpu>& gpus, const LiveUse& use, const Account& account)
{
    std::map<QString, std::vector<Gpu>> taken;
    std::map<QString, std::vector<Gpu>> faulty;
    for (const Gpu& gpu : gpus) {
        const GpuUse own = use.of(gpu);
        if (!own.fault.isEmpty()) {
            faulty[own.fault].push_back(gpu);
        }
        QSet<QString> users;
        for (const GpuProcess& process : own.processes) {
            if (gpu.partition < 0 || process.partitions.isEmpty() || process.partitions.contains(gpu.partition)) {
                users << (process.isClaim && process.user == account.name ? tr("One of your runs") : process.user);
            }
        }
        for (const QString& user : users - QSet{account.name, QString()}) {
            taken[user].push_back(gpu);
        }
    }
    QStringList warnings;
    for (const auto& [fault, broken] : faulty) {
        warnings << tr("There is a fault in %1: %2. Pick other GPUs, or ask an administrator for a reset.")
                        .arg(describeGpus(broken), fault);
    }
    for (const auto& [user, theirs] : taken) {
        warnings << tr("%1 is using %2. To stay out of their way, pick free GPUs.").arg(user, describeGpus(theirs));
    }
    return warnings;
}

QString describeGpus(const std::vector<Gpu>& gpus)
{
    QStringList runs;
    for (std::size_t first = 0, last = 0; first < gpus.size(); first = ++last) {
        while (last + 1 < gpus.size() && gpus[last + 1].index == gpus[last].index + 1) {
            ++last;
        }
        runs << (last == first ? QString::number(gpus[first].index)
                               : QString("%1–%2").arg(gpus[first].index).arg(gpus[last].index));
    }
    return gpus.empty() ? QString() : (gpus.size() == 1 ? "GPU " : "GPUs ") + runs.join(", ");
}

} // namespace rockyard
