#include "core/probe/NvidiaGpus.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

std::vector<Gpu> migSlices(const Gpu& whole, const QStringList& listing)
{
    static const QRegularExpression form(R"(^\s+MIG (\S*?(\d+)gb\S*)\s+Device\s+(\d+): \(UUID: (.*)\))");
    std::vector<Gpu> slices;
    bool underThisGpu = false;
    for (const QString& line : listing) {
        if (line.startsWith("GPU ")) {
            underThisGpu = line.contains(whole.id);
        } else if (const QRegularExpressionMatch match = form.match(line); underThisGpu && match.hasMatch()) {
            Gpu& slice = slices.emplace_back(whole);
            slice.partitionMode = match.captured(1);
            slice.memoryBytes = match.captured(2).toLongLong() * 1024 * mebibyte;
            slice.partition = match.captured(3).toInt();
            slice.id = match.captured(4);
        }
    }
    return slices;
}

// A node's minor number is not always nvidia-smi's index.
QString nvidiaDevice(const Sections& probe, const QString& pci, int position)
{
    const QString line = probe.lines("nvidia minors").filter('/' + pci + '/').value(0);
    return "/dev/nvidia" + (line.isEmpty() ? QString::number(position) : line.section(':', -1).trimmed());
}

} // namespace

QList<QStringList> nvidiaRows(const Sections& probe, const QString& section)
{
    QList<QStringList> rows;
    for (const QString& line : probe.lines(section)) {
        if (line.startsWith("GPU-")) {
            rows << line.split(", ");
        }
    }
    return rows;
}

std::optional<double> nvidiaNumber(const QString& cell)
{
    bool isNumber = false;
    const double value = cell.toDouble(&isNumber);
    return isNumber && value >= 0 && value < 1e9 ? std::optional(value) : std::nullopt;
}

QString nvidiaPciAddress(const QString& cell)
{
    return cell.toLower().right(12);
}

void readNvidiaGpus(const Sections& probe, HostFacts& facts)
{
    const QList<QStringList> rows = nvidiaRows(probe, "nvidia");
    if (rows.isEmpty()) {
        facts.nvidiaDriver.complaint = probe.lines("nvidia").value(0);
    }
    int position = 0;
    for (const QStringList& row : rows) {
        const QString pci = nvidiaPciAddress(row.value(1));
        const auto bytes = static_cast<qint64>(nvidiaNumber(row.value(3)).value_or(0)) * mebibyte;
        const Gpu whole{.vendor = "nvidia",
                        .name = row.value(4),
                        .target = nvidiaNumber(row.value(5)) ? "sm_" + row.value(5).remove('.') : QString(),
                        .pci = pci,
                        .device = nvidiaDevice(probe, pci, position++),
                        .memoryBytes = bytes,
                        .wholeMemoryBytes = bytes,
                        .id = row.front()};
        const std::vector<Gpu> slices = migSlices(whole, probe.lines("nvidia list"));
        for (Gpu gpu : slices.empty() ? std::vector{whole} : slices) {
            gpu.index = static_cast<int>(facts.gpus.size());
            facts.gpus.push_back(gpu);
        }
        facts.nvidiaDriver.version = row.value(2);
    }
}

} // namespace rockyard
