#include "core/model/GpuModels.h"

#include "core/base/Yaml.h"

#include <map>

namespace rockyard {
namespace {

const std::map<QString, GpuModel>& knownModels()
{
    static const std::map<QString, GpuModel> models = [] {
        std::map<QString, GpuModel> table;
        for (const YamlValue& row : YamlValue::load(":/gpus.yaml")["gpus"].entries()) {
            table[row.key()] = {row["name"].text(), row["target"].text(), row["apu"].flag()};
        }
        return table;
    }();
    return models;
}

} // namespace

GpuModel modelOf(const QString& pciId, const QString& productName)
{
    const std::map<QString, GpuModel>& models = knownModels();
    const auto model = models.find(pciId);
    return model == models.end() ? GpuModel{productName.isEmpty() ? "AMD GPU " + pciId : productName} : model->second;
}

QStringList targetsNamedIn(const QString& text)
{
    static const QRegularExpression product(
        R"((?<![a-z0-9])(?:(gfx[0-9a-f]{3,4})|(mi\d{2,3}|w\d{4})[a-z]?)(?![a-z0-9]))");
    QStringList targets;
    for (const QRegularExpressionMatch& match : product.globalMatch(text.toLower())) {
        const QRegularExpression name(QString(R"((?i)\b%1(?!\d))").arg(match.captured(2)));
        const auto model =
            std::ranges::find_if(knownModels(), [&](const auto& known) { return known.second.name.contains(name); });
        if (match.hasCaptured(1) || model != knownModels().end()) {
            targets << (match.hasCaptured(1) ? match.captured(1) : model->second.target);
        }
    }
    targets.removeDuplicates();
    targets.sort();
    return targets;
}

} // namespace rockyard
