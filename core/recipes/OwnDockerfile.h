#pragma once

#include "core/model/BuildStep.h"
#include "core/model/Recipe.h"

namespace rockyard {

/// What a job needs to know of the user's own Dockerfile. The builder alone judges it.
struct OwnDockerfile {
    QStringList images;           ///< Those that the stages of its target start or copy from.
    std::vector<BuildStep> steps; ///< The instructions of those stages that make layers.
    QList<qsizetype> places;      ///< Of each of those among all its instructions.
};

/// Throws if it has no stage, or none with the target's name.
OwnDockerfile readOwnDockerfile(const QString& text, const BaseBuild& base);

} // namespace rockyard
