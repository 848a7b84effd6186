#pragma once

#include "core/base/Text.h"
#include "core/model/ImageFacts.h"

/// How ROCm shows in an image. Which release fits which GPU and driver is in rocm-fit.yaml.
namespace rockyard {

/// The feature of a base or a component that has ROCm's compiler.
inline constexpr const char* compilerFeature = "hip";
/// What an entry may require of a base, by the names that builds/inspect-base.sh prints.
const TextMap& featureNames();

/// sm_90, where AMD's are like gfx942.
bool isNvidiaTarget(const QString& target);
/// Those by which builds on ROCm and on CUDA learn their targets.
TextMap targetVariables(const QStringList& targets);
/// Without a label that states them, those of its PyTorch.
QStringList targetsOf(const ImageFacts& image, const QString& label);
/// As far as its variables or its name tell.
QString rocmVersionOf(const ImageFacts& image);

} // namespace rockyard
