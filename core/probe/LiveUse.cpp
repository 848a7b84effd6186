#include "core/probe/LiveUse.h"

#include "core/probe/AmdGpus.h"
#include "core/probe/NvidiaGpus.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

/// grep's complaints are "grep: PATH: REASON". A virtual function has the file of a sensor that it can't read.
QString sensorFault(const FileLines& sensors, const QString& folder)
{
    static const QRegularExpression lacksSensor("not supported|Invalid argument|No data|Permission denied|error 524");
    const QString reason =
        sensors.text("grep").split('\n').filter(folder + "gpu_busy_percent: ").value(0).section(": ", -1);
    return reason.contains(lacksSensor) ? QString() : reason;
}

GpuUse readAmdSensors(const FileLines& sensors, const QString& folder)
{
    const auto scaled = [&](const QString& name, double divisor) -> std::optional<double> {
        const auto value = sensors.number(sensors.paths(folder + "hwmon/", '/' + name).value(0));
        return value ? std::optional(static_cast<double>(*value) / divisor) : std::nullopt;
    };
    GpuUse use{.busyPercent = sensors.number(folder + "gpu_busy_percent"),
               .usedBytes = sensors.number(folder + "mem_info_vram_used"),
               .totalBytes = sensors.number(folder + "mem_info_vram_total"),
               .celsius = scaled("temp1_input", 1e3),
               .junctionCelsius = scaled("temp2_input", 1e3),
               .watts = scaled("power1_average", 1e6),
               .capWatts = scaled("power1_cap", 1e6),
               .sharedUsedBytes = sensors.number(folder + "mem_info_gtt_used"),
               .sharedTotalBytes = sensors.number(folder + "mem_info_gtt_total")};
    use.celsius = use.celsius ? use.celsius : use.junctionCelsius;
    use.watts = use.watts ? use.watts : scaled("power1_input", 1e6);
    // A card in reset and a sleeping one refuse a read alike.
    const QString status = sensors.text(folder + "power/runtime_status");
    use.maySleep = sensors.text(folder + "power/control") == "auto" && status != "unsupported";
    use.isAsleep = status.startsWith("suspend") || status == "resuming";
    if (const QString reason = sensorFault(sensors, folder); !reason.isEmpty() && !use.isAsleep) {
        use.fault = tr("reading its load fails with '%1'").arg(reason);
    } else if (status == "error") {
        use.fault = tr("the kernel could not wake it or put it to sleep");
    }
    return use;
}

GpuProcess& processOn(GpuUse& use, const QString& pid, const FileLines& owners)
{
    static const QRegularExpression containerId("[0-9a-f]{64}");
    if (const auto known = std::ranges::find(use.processes, pid.toLongLong(), &GpuProcess::pid);
        known != use.processes.end()) {
        return *known;
    }
    const QString owner = owners.text(pid + "/owner");
    const QString id = containerId.match(owners.text(pid + "/cgroup")).captured();
    return use.processes.emplace_back(
        GpuProcess{pid.toLongLong(), owner.startsWith("UNKNOWN ") ? "uid" + owner.mid(7) : owner.section(' ', 0, 0),
                   owners.text(pid + "/comm").simplified(), id, id.left(12)});
}

void addAmdUse(const Sections& probe, const HostFacts& facts, const FileLines& owners, LiveUse& live)
{
    const FileLines sensors(probe.lines("sensors"));
    for (const QString& path : sensors.paths({})) {
        const QString entry = path.section('/', 0, 0);
        const auto gpu = std::ranges::find(facts.gpus, "/dev/dri/" + entry, &Gpu::device);
        const QString pci = gpu == facts.gpus.end() ? pciAddressOfDrmEntry(sensors, entry) : gpu->pci;
        if (!path.endsWith("/uevent") && !pci.isEmpty() && !live.gpus.contains(pci)) {
            live.gpus[pci] = readAmdSensors(sensors, entry + "/device/");
            live.gpus[pci].sensorsReadAt = live.readAt;
        }
    }
    // Every ROCm process has a file for each GPU, so only memory or a queue shows that it uses one.
    const FileLines processes(probe.lines("kfd processes"));
    for (const QString& path : processes.paths({})) {
        const bool isQueue = path.endsWith("/gpuid");
        const auto gpu =
            std::ranges::find(facts.gpus, isQueue ? processes.text(path) : path.section('_', -1), &Gpu::id);
        if (gpu != facts.gpus.end()) {
            GpuProcess& process = processOn(live.gpus[gpu->pci], path.section('/', 0, 0), owners);
            process.memoryBytes += isQueue ? 0 : processes.number(path).value_or(0);
            if (gpu->partition >= 0 && !process.partitions.contains(gpu->partition)) {
                process.partitions << gpu->partition;
            }
        }
    }
}

void addNvidiaUse(const Sections& probe, const FileLines& owners, LiveUse& live)
{
    const auto bytes = [](const QString& cell) -> std::optional<qint64> {
        const std::optional<double> value = nvidiaNumber(cell);
        return value ? std::optional(static_cast<qint64>(*value) * mebibyte) : std::nullopt;
    };
    const QList<QStringList> apps = nvidiaRows(probe, "nvidia processes");
    for (const QStringList& row : nvidiaRows(probe, "nvidia use")) {
        GpuUse use{.busyPercent = nvidiaNumber(row.value(4)),
                   .usedBytes = bytes(row.value(2)),
                   .totalBytes = bytes(row.value(3)),
                   .celsius = nvidiaNumber(row.value(5)),
                   .watts = nvidiaNumber(row.value(6)),
                   .capWatts = nvidiaNumber(row.value(7))};
        static const QRegularExpression broken("(?i)requires reset|is lost");
        if (const QString cell = row.filter(broken).value(0, row.value(4));
            cell.contains(broken) || cell == "[Unknown Error]") {
            use.fault = tr("nvidia-smi says %1").arg(cell);
        }
        for (const QStringList& app : apps) {
            if (app.front() == row.front()) {
                GpuProcess& process = processOn(use, app.value(1), owners);
                process.memoryBytes += bytes(app.value(2)).value_or(0);
                process.command = app.mid(3).join(", ").section(' ', 0, 0).section('/', -1);
            }
        }
        live.gpus[nvidiaPciAddress(row.value(1))] = use;
    }
}

void addClaims(const Sections& probe, LiveUse& live)
{
    static const QRegularExpression form(R"(^/tmp/rockyard-claim_(\d+)\.[^_]*_([^#\s]+)(?:#(\d+))? (\S+) (\d+)$)");
    for (const QString& line : probe.lines("claims")) {
        const QRegularExpressionMatch claim = form.match(line);
        const auto gpu = live.gpus.find(claim.captured(2));
        if (gpu != live.gpus.end()) {
            gpu->second.processes.push_back(
                {.pid = claim.captured(1).toLongLong(),
                 .user = claim.captured(4) == "UNKNOWN" ? "uid " + claim.captured(5) : claim.captured(4),
                 .command = tr("claimed by a run"),
                 .partitions = claim.hasCaptured(3) ? QList<int>{claim.captured(3).toInt()} : QList<int>(),
                 .isClaim = true});
        }
    }
}

} // namespace

std::optional<std::pair<qint64, qint64>> GpuUse::memory(const Gpu& gpu) const
{
    if (gpu.isApu && sharedUsedBytes && sharedTotalBytes && sharedTotalBytes > totalBytes) {
        // Each MI300A of a node has all the node's memory as its GTT, and only KFD knows its own share.
        const bool isShareKnown = gpu.wholeMemoryBytes > totalBytes.value_or(0);
        return std::pair(*sharedUsedBytes, isShareKnown ? gpu.wholeMemoryBytes : *sharedTotalBytes);
    }
    return usedBytes && totalBytes ? std::optional(std::pair(*usedBytes, *totalBytes)) : std::nullopt;
}

bool GpuUse::isFree(const Gpu& gpu) const
{
    const auto [used, total] = memory(gpu).value_or(std::pair(0, 0));
    // A GB10 shares the CPU's memory, and never has a figure for it.
    const bool hasAnswered = gpu.isAmd() || usedBytes || busyPercent;
    return hasAnswered && fault.isEmpty() && processes.empty() && busyPercent.value_or(0) < 10 && used <= total / 10;
}

GpuUse LiveUse::of(const Gpu& gpu) const
{
    const auto use = gpus.find(gpu.pci);
    return use == gpus.end() ? GpuUse() : use->second;
}

int LiveUse::countFree(const HostFacts& facts, const QStringList& words) const
{
    return static_cast<int>(std::ranges::count_if(facts.wholeGpus(), [&](const GpuParts& parts) {
        const Gpu& gpu = parts.front();
        const QString names = QStringList{gpu.target, gpu.name, gpu.vendor}.join(' ');
        return of(gpu).isFree(gpu) && std::ranges::all_of(words, [&](const QString& word) {
                   return names.contains(word, Qt::CaseInsensitive);
               });
    }));
}

int LiveUse::countFaulty(const HostFacts& facts) const
{
    return static_cast<int>(std::ranges::count_if(
        facts.wholeGpus(), [&](const GpuParts& parts) { return !of(parts.front()).fault.isEmpty(); }));
}

std::vector<Gpu> LiveUse::resting(const HostFacts& facts, const QDateTime& now) const
{
    constexpr int restSeconds = 15;
    std::vector<Gpu> idle = facts.gpus;
    std::erase_if(idle, [&](const Gpu& gpu) {
        const GpuUse use = of(gpu);
        return !use.maySleep || use.isAsleep || !use.isFree(gpu) || use.sensorsReadAt.secsTo(now) >= restSeconds;
    });
    return idle;
}

void keepSensorReadings(LiveUse& live, const LiveUse& earlier, const std::vector<Gpu>& resting)
{
    for (const Gpu& gpu : resting) {
        if (const auto found = live.gpus.find(gpu.pci); found != live.gpus.end() && !found->second.isAsleep) {
            GpuUse& use = found->second;
            const GpuUse before = earlier.of(gpu);
            use.busyPercent = before.busyPercent;
            use.celsius = before.celsius;
            use.junctionCelsius = before.junctionCelsius;
            use.watts = before.watts;
            use.capWatts = before.capWatts;
            use.sensorsReadAt = before.sensorsReadAt;
        }
    }
}

LiveUse readLiveUse(const Sections& probe, const HostFacts& facts)
{
    LiveUse live{QDateTime::currentDateTimeUtc()};
    const FileLines owners(probe.lines("owners"));
    addAmdUse(probe, facts, owners, live);
    addNvidiaUse(probe, owners, live);
    addClaims(probe, live);
    for (auto& [pci, use] : live.gpus) {
        std::ranges::stable_sort(use.processes, std::greater(), &GpuProcess::memoryBytes);
    }
    return live;
}

QStringList describeUse(const GpuUse& use, const Gpu& gpu)
{
    QStringList parts;
    if (use.isAsleep) {
        parts << tr("Asleep");
    } else if (use.busyPercent) {
        parts << tr("%1% busy").arg(*use.busyPercent);
    }
    if (const auto memory = use.memory(gpu)) {
        parts << tr("%1 of %2").arg(formatBytes(memory->first), formatBytes(memory->second));
    }
    if (use.celsius) {
        parts << QString("%1 °C").arg(qRound(*use.celsius));
    }
    if (use.watts) {
        parts << QString::number(qRound(*use.watts)) +
                     (use.capWatts > 0.0 ? tr(" W of %1 W").arg(qRound(use.capWatts.value_or(0))) : " W");
    }
    return parts;
}

QString describeFault(const GpuUse& use)
{
    return use.fault.isEmpty() ? QString()
                               : tr("Faulty: %1. If that lasts, an administrator must reset it.").arg(use.fault);
}

QString describeProcess(const GpuProcess& process)
{
    QString text = process.command.isEmpty() ? tr("process %1").arg(process.pid) : process.command;
    if (!process.user.isEmpty()) {
        text.prepend(process.user + ": ");
    }
    if (!process.container.isEmpty()) {
        text += " in " + process.container;
    }
    return process.memoryBytes > 0 ? text + ", " + formatBytes(process.memoryBytes) : text;
}

} // namespace rockyard
