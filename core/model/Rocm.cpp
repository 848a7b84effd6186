#include "core/model/Rocm.h"

#include "core/base/Translation.h"

#include <QRegularExpression>

namespace rockyard {

const TextMap& featureNames()
{
    static const TextMap names{{"hip", tr("ROCm's compiler and runtime")},
                               {"math", tr("ROCm's math libraries")},
                               {"torch", tr("PyTorch for ROCm")}};
    return names;
}

bool isNvidiaTarget(const QString& target)
{
    return target.startsWith("sm_");
}

TextMap targetVariables(const QStringList& targets)
{
    static const QRegularExpression minor(R"((\d[a-z]?)(?=;|\z))");
    QStringList amd;
    QStringList nvidia;
    std::ranges::partition_copy(targets, std::back_inserter(nvidia), std::back_inserter(amd), isNvidiaTarget);
    TextMap variables;
    if (const QString list = amd.join(';'); !list.isEmpty()) {
        variables = {{"GPU_ARCHS", list}, {"GPU_TARGETS", list}, {"PYTORCH_ROCM_ARCH", list}};
    }
    if (const QString list = nvidia.join(';').remove("sm_"); !list.isEmpty()) {
        variables.insert({{"CUDAARCHS", list},
                          {"CMAKE_CUDA_ARCHITECTURES", list},
                          {"TORCH_CUDA_ARCH_LIST", QString(list).replace(minor, ".\\1")}});
    }
    return variables;
}

QStringList targetsOf(const ImageFacts& image, const QString& label)
{
    static const QRegularExpression target(R"(\b(gfx[0-9a-f]{3,4}|sm_\d{2,3}[af]?)\b)");
    QStringList found;
    for (const QRegularExpressionMatch& match :
         target.globalMatch(label.isEmpty() ? image.env.value("PYTORCH_ROCM_ARCH") : label)) {
        found << match.captured();
    }
    found.removeDuplicates();
    return found;
}

QString rocmVersionOf(const ImageFacts& image)
{
    static const QRegularExpression stated(R"(\A\d+\.\d+)");
    static const QRegularExpression inName(R"(rocm(?:[-_]?|/dev-[^:]*:)(\d\.\d+))");
    const QString version = stated.match(image.env.value("ROCM_VERSION")).captured();
    return version.isEmpty() ? inName.match(image.reference).captured(1) : version;
}

} // namespace rockyard
