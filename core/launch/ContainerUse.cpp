#include "core/launch/ContainerUse.h"

#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace rockyard {

ContainerSetup readContainerSetup(const HostSession& host, const Container& container, const std::stop_token& stop)
{
    const QJsonValue json = QJsonDocument::fromJson(
        host.askEngine({"container", "inspect", container.id}, tr("inspect %1").arg(container.name), stop))[0];
    const QStringList words = QStringList{json["Path"].toString()} + json["Args"].toVariant().toStringList();
    ContainerSetup setup{.command = shellJoin(words).simplified().left(200),
                         .exitStatus = json["State"]["ExitCode"].toInt()};
    for (const auto& each : json["Mounts"].toArray()) {
        const QJsonObject mount = each.toObject();
        const QString source = mount[mount["Type"] == "volume" ? "Name" : "Source"].toString();
        setup.mounts << (mount["RW"].toBool() ? tr("%1 → %2") : tr("%1 → %2 (read-only)"))
                            .arg(source, mount["Destination"].toString());
    }
    setup.mounts.sort();
    return setup;
}

std::vector<ContainerProcess> listProcesses(const HostSession& host, const Container& container,
                                            const std::stop_token& stop)
{
    return readProcessTable(
        plainText(host.askEngine({"top", container.id}, tr("list the processes of %1").arg(container.name), stop)));
}

std::vector<ContainerProcess> readProcessTable(const QString& table)
{
    const QStringList lines = table.split('\n', Qt::SkipEmptyParts);
    const QStringList headings = lines.value(0).simplified().split(' ');
    std::vector<ContainerProcess> processes;
    for (const QString& line : lines.mid(1)) {
        const QStringList cells = line.simplified().split(' ');
        // Docker has the columns of `ps -ef`, and Podman its own. In both, the command comes last.
        const auto cell = [&](const QString& inDocker, const QString& inPodman) {
            return cells.value(std::max(headings.indexOf(inDocker), headings.indexOf(inPodman)));
        };
        if (cells.size() >= headings.size()) {
            processes.push_back({cell("PID", "PID"), cell("UID", "USER"), cell("C", "%CPU").toDouble(),
                                 cells.mid(headings.size() - 1).join(' ').left(400)});
        }
    }
    return processes;
}

std::vector<ContainerGpu> gpusOfContainer(const HostFacts& host, const Container& container, const LiveUse& use)
{
    std::vector<ContainerGpu> gpus;
    for (const GpuParts& parts : host.wholeGpus()) {
        ContainerGpu each{parts.front(), use.of(parts.front())};
        bool isUsed = std::ranges::count(container.gpus, each.gpu.pci, &Gpu::pci) > 0;
        for (const GpuProcess& process : each.use.processes) {
            if (process.containerId == container.id) {
                each.ownBytes += process.memoryBytes;
                isUsed = true;
            }
        }
        if (isUsed) {
            gpus.push_back(each);
        }
    }
    return gpus;
}

} // namespace rockyard
