#pragma once

#include "core/recipes/Dockerfile.h"

/// A Dockerfile that ends at a step which has failed, so that its image holds that step's state.
namespace rockyard {

struct Halt {
    BuildStep step;
    qsizetype namesakes = 0; ///< Earlier steps of its stage with the same title.
    bool runsStep = true;    ///< Otherwise the image has the state before it.

    static Halt at(const std::vector<BuildStep>& steps, qsizetype failed, bool runsStep);
};

/// For a step of the user's own Dockerfile, only what makes an image of that is left.
Dockerfile haltDockerfile(Dockerfile dockerfile, const Halt& halt);
QString haltOwnDockerfile(const QString& text, const BaseBuild& base, const Halt& halt);

} // namespace rockyard
