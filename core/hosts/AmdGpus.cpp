#include "core/hosts/AmdGpus.h"

#include "core/base/Yaml.h"

#include <algorithm>

namespace rockyard {
namespace {

struct GpuModel {
    QString name;
    QString target;
};

QString hexDigits(qint64 value, int width)
{
    return QString::number(value, 16).rightJustified(width, '0');
}

GpuModel modelOf(const QString& pciId)
{
    static const std::map<QString, GpuModel> models = [] {
        std::map<QString, GpuModel> table;
        for (const YamlValue& row : YamlValue::load(":/gpus.yaml")["gpus"].entries()) {
            table[row.key()] = {row["name"].text(), row["target"].text()};
        }
        return table;
    }();
    const auto model = models.find(pciId);
    return model == models.end() ? GpuModel{"AMD GPU " + pciId, {}} : model->second;
}

// On a split GPU the low three bits number the partition, so they are no PCI function.
QString pciAddress(const Fields& node)
{
    const qint64 location = node.number("location_id");
    return QString("%1:%2:%3.0")
        .arg(hexDigits(node.number("domain"), 4), hexDigits((location >> 8) & 255, 2),
             hexDigits((location >> 3) & 31, 2));
}

qint64 videoMemory(const Sections& probe, const QString& node)
{
    const QString prefix = QString("bank %1 ").arg(node);
    qint64 bytes = 0;
    for (const QString& number : probe.namesAfter(prefix)) {
        const Fields bank(probe.text(prefix + number));
        if (bank.number("heap_type") == 1 || bank.number("heap_type") == 2) {
            bytes += bank.number("size_in_bytes");
        }
    }
    return bytes;
}

} // namespace

QString gfxTarget(qint64 targetVersion)
{
    return "gfx" + QString::number(targetVersion / 10000) + hexDigits(targetVersion / 100 % 100, 1) +
           hexDigits(targetVersion % 100, 1);
}

std::vector<Gpu> readAmdGpus(const Sections& probe)
{
    QStringList nodes = probe.namesAfter("node ");
    std::ranges::sort(nodes, {}, [](const QString& number) { return number.toInt(); });
    std::vector<Gpu> gpus;
    for (const QString& number : nodes) {
        const Fields node(probe.text("node " + number));
        if (node.number("simd_count") == 0) {
            continue;
        }
        const GpuModel model = modelOf(hexDigits(node.number("device_id"), 4));
        const qint64 targetVersion = node.number("gfx_target_version");
        gpus.push_back(
            {.index = static_cast<int>(gpus.size()),
             .vendor = "amd",
             .name = model.name,
             .target = targetVersion > 0 ? gfxTarget(targetVersion) : model.target,
             .pci = pciAddress(node),
             .device = QString("/dev/dri/renderD%1").arg(node.number("drm_render_minor")),
             .memoryBytes = videoMemory(probe, number),
             .computeUnits = static_cast<int>(node.number("simd_count") / std::max(node.number("simd_per_cu"), 1LL))});
    }
    return gpus;
}

} // namespace rockyard
