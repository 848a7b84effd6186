#pragma once

#include "core/recipes/Plan.h"

/// Between a spack.yaml and the options of ROCm from Spack: specs, packagesSource, packagesTag, cache and config.
namespace rockyard {

inline constexpr const char* spackKind = "spack";

QString writeSpackYaml(const TextMap& options, const QStringList& targets);

/// `recipe`, with its ROCm from Spack as the file describes it, and with the targets that the file prefers.
Recipe withSpackYaml(Recipe recipe, const QString& text, const QString& origin);
/// A new recipe of that file alone.
Recipe recipeOfSpackYaml(const QString& text, const QString& path);
/// Throws unless the recipe takes ROCm from Spack.
QString exportSpackYaml(const Plan& plan);

} // namespace rockyard
