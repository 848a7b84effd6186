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

TextMap targetVariables(const QStringList& targets)
{
    const QString list = targets.join(';');
    return list.isEmpty() ? TextMap()
                          : TextMap{{"GPU_ARCHS", list}, {"GPU_TARGETS", list}, {"PYTORCH_ROCM_ARCH", list}};
}

QStringList targetsOf(const ImageFacts& image, const QString& label)
{
    static const QRegularExpression target(R"(\bgfx[0-9a-f]{3,4}\b)");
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
