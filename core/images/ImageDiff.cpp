#include "core/images/ImageDiff.h"

#include "core/base/Translation.h"
#include "core/model/Versions.h"

namespace rockyard {

Installed installedByLock(const ImageFacts& image, const Lock& lock)
{
    Installed installed;
    for (const auto& [name, version] : lock.packages.asKeyValueRange()) {
        installed[name.startsWith("wheel:") ? "pip:" + name.section(':', 1) : name] = version;
    }
    if (!image.rocmVersion.isEmpty()) {
        installed["rocm:ROCm"] = image.rocmVersion;
    }
    for (const LockedComponent& component : lock.components) {
        QStringList parts{component.release.isEmpty() ? component.version : component.release};
        parts << (component.commit == component.version ? QString() : component.commit.left(12))
              << (component.content.isEmpty() ? QString() : "content " + component.content.left(12));
        installed["component:" + component.name] = parts.join(' ').simplified();
    }
    for (const auto& [name, value] : image.env.asKeyValueRange()) {
        installed["env:" + name] = value;
    }
    return installed;
}

bool ImageDifference::isOfGpuStack() const
{
    static const QRegularExpression package(
        R"(\A(lib)?(roc(m|blas|fft|rand|sol|spa|prim|thr|prof|tra|wm|sh|al|dec|jp|r\b)|hip|hsa|amd|rccl|miopen|migraphx|)"
        R"(comgr|composable|nvidia|cu(da|dnn|blas|py)|nccl|jax|aiter|vllm|sglang|flash-attn|xformers|transformer-engine|)"
        R"(ucx|openmpi|ibverbs)|torch|triton)");
    static const QRegularExpression variable(
        R"(\A(ROC[MRP]|HIP|HSA|AMD|[RN]CCL|MIOPEN|CUDA|NVIDIA|(PY)?TORCH|TRITON|GPU)(BLAS\w*)?_)");
    return kind == "rocm" || kind == "component" || name.contains(kind == "env" ? variable : package);
}

QString ImageDifference::change() const
{
    if (!first || !second) {
        return first ? "removed" : "added";
    }
    std::partial_ordering order = std::partial_ordering::unordered;
    if (kind == "apt") {
        order = compareDebianVersions(*second, *first);
    } else if (kind == "pip" || kind == "rocm") {
        order = comparePythonVersions(*second, *first);
    }
    if (std::is_gt(order)) {
        return "newer";
    }
    return std::is_lt(order) ? "older" : "changed";
}

std::vector<ImageDifference> compareInstalled(const Installed& first, const Installed& second)
{
    const auto valueIn = [](const Installed& installed, const QString& key) {
        return installed.contains(key) ? std::optional(installed[key]) : std::nullopt;
    };
    Installed all = first;
    all.insert(second);
    std::vector<ImageDifference> differences;
    for (const QString& key : all.keys()) {
        if (valueIn(first, key) != valueIn(second, key)) {
            differences.push_back(
                {key.section(':', 0, 0), key.section(':', 1), valueIn(first, key), valueIn(second, key)});
        }
    }
    static const QStringList kinds{"rocm", "component", "pip", "apt", "rpm", "env"};
    std::ranges::stable_sort(differences, {}, [](const ImageDifference& each) {
        return std::tuple(!each.isOfGpuStack(), kinds.indexOf(each.kind), each.name != "torch");
    });
    return differences;
}

QStringList describeDifferences(const std::vector<ImageDifference>& differences)
{
    QStringList lines;
    for (const ImageDifference& each : differences) {
        const QString values = each.first && each.second ? *each.first + " → " + *each.second
                                                         : each.first.value_or(each.second.value_or(QString()));
        lines << QString("%1 %2: %3 (%4)").arg(each.kind, each.name, values.simplified(), each.change());
    }
    return lines;
}

} // namespace rockyard
