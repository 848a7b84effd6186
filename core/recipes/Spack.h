#pragma once

#include "core/model/Recipe.h"

/// Between a spack.yaml and the options of ROCm from Spack: specs, packagesSource, packagesTag, cache and config.
namespace rockyard {

inline constexpr const char* spackKind = "spack";

QString writeSpackYaml(const TextMap& options, const QStringList& targets);

/// `recipe`, with its ROCm from Spack as the file describes it, and with the targets that the file prefers.
Recipe withSpackYaml(Recipe recipe, const QString& text, const QString& origin);

} // namespace rockyard
