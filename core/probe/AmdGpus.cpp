#include "core/probe/AmdGpus.h"

#include "core/model/GpuModels.h"

#include <QSet>

#include <algorithm>

namespace rockyard {
namespace {

QString hexDigits(qint64 value, int width)
{
    return QString::number(value, 16).rightJustified(width, '0');
}

// The low three bits number a split GPU's partition. Only a render node's own folder tells a real PCI function.
QString pciAddress(const Fields& node, const QString& fromDrm)
{
    const qint64 location = node.number("location_id");
    const QString slot = QString("%1:%2:%3.")
                             .arg(hexDigits(node.number("domain"), 4), hexDigits((location >> 8) & 255, 2),
                                  hexDigits((location >> 3) & 31, 2));
    return fromDrm.startsWith(slot) ? fromDrm : slot + '0';
}

qint64 videoMemory(const FileLines& kfd, const QString& node)
{
    qint64 bytes = 0;
    for (const QString& path : kfd.paths(node + "/mem_banks/")) {
        const Fields bank(kfd.text(path));
        if (bank.number("heap_type") == 1 || bank.number("heap_type") == 2) {
            bytes += bank.number("size_in_bytes");
        }
    }
    return bytes;
}

/// The PCI folder of the whole GPU, as a prefix of `drm`'s paths.
QString pciFolder(const FileLines& drm, const Gpu& first)
{
    for (const QString& path : drm.paths({}, "/uevent")) {
        if (pciAddressOfDrmEntry(drm, path.section('/', 0, 0)) == first.pci) {
            return path.section('/', 0, 0) + "/device/";
        }
    }
    return first.device.section('/', -1) + "/device/";
}

// A device cgroup may hide some partitions, so counting serves only for drivers that don't number them.
void numberPartitions(const GpuParts& parts, const QString& mode, HostFacts& facts)
{
    QSet<int> numbers;
    for (const Gpu& part : parts) {
        numbers << part.partition;
    }
    const bool isSplit = parts.size() > 1 || mode.contains(QRegularExpression("^[DTQC]PX"));
    int count = 0;
    for (const Gpu& part : parts) {
        Gpu& gpu = facts.gpus.at(part.index);
        const int number = numbers.size() == std::ssize(parts) ? part.partition : count++;
        gpu.partition = isSplit ? number : -1;
        gpu.partitionMode = isSplit ? mode : QString();
    }
}

void describeWholeGpu(const GpuParts& parts, const FileLines& drm, HostFacts& facts)
{
    const QString folder = pciFolder(drm, parts.front());
    const bool isApu = parts.front().isApu || drm.number(folder + "mem_info_gtt_total") == parts.front().memoryBytes;
    qint64 sum = 0;
    for (const Gpu& part : parts) {
        sum += part.memoryBytes;
    }
    // Partitions can report one pool several times. An APU's own VRAM is only a small carve-out.
    const qint64 whole = isApu ? sum : drm.number(folder + "mem_info_vram_total").value_or(sum);
    const QString mode =
        drm.text(folder + "current_compute_partition") + ' ' + drm.text(folder + "current_memory_partition");
    numberPartitions(parts, mode.trimmed(), facts);
    for (const Gpu& part : parts) {
        Gpu& gpu = facts.gpus.at(part.index);
        gpu.isApu = isApu;
        gpu.wholeMemoryBytes = whole;
        if (gpu.partition < 0 && gpu.memoryBytes == 0) {
            gpu.memoryBytes = whole;
        }
    }
}

} // namespace

QString gfxTarget(qint64 targetVersion)
{
    return "gfx" + QString::number(targetVersion / 10000) + hexDigits(targetVersion / 100 % 100, 1) +
           hexDigits(targetVersion % 100, 1);
}

QString pciAddressOfDrmEntry(const FileLines& drm, const QString& entry)
{
    return drm.text(entry + "/device/uevent").section('=', 1);
}

void readAmdGpus(const Sections& probe, HostFacts& facts)
{
    const FileLines kfd(probe.lines("kfd"));
    const FileLines drm(probe.lines("drm"));
    QStringList nodes = probe.lines("nodes");
    nodes.removeAll("*");
    std::ranges::sort(nodes, {}, [](const QString& number) { return number.toInt(); });
    for (const QString& number : nodes) {
        const Fields node(kfd.text(number + "/properties"));
        facts.hiddenGpus += node.has("simd_count") || node.has("cpu_cores_count") ? 0 : 1;
        if (node.number("simd_count") == 0) {
            continue;
        }
        const QString entry = "renderD" + node.text("drm_render_minor");
        const GpuModel model =
            modelOf(hexDigits(node.number("device_id"), 4), drm.text(entry + "/device/product_name"));
        const qint64 targetVersion = node.number("gfx_target_version");
        facts.gpus.push_back(
            {.index = static_cast<int>(facts.gpus.size()),
             .vendor = "amd",
             .name = model.name,
             .target = targetVersion > 0 ? gfxTarget(targetVersion) : model.target,
             .pci = pciAddress(node, pciAddressOfDrmEntry(drm, entry)),
             .device = "/dev/dri/" + entry,
             .memoryBytes = videoMemory(kfd, number),
             .computeUnits = static_cast<int>(node.number("simd_count") / std::max(node.number("simd_per_cu"), 1LL)),
             .partition = static_cast<int>(node.number("location_id") & 7),
             .isApu = model.isApu || node.number("cpu_cores_count") > 0,
             .id = kfd.text(number + "/gpu_id")});
    }
    for (const GpuParts& parts : facts.wholeGpus()) {
        describeWholeGpu(parts, drm, facts);
    }
}

} // namespace rockyard
