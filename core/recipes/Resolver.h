#pragma once

#include "core/recipes/Plan.h"

namespace rockyard {

/// What a plan depends on besides its recipe.
struct Surroundings {
    QStringList hostTargets;       ///< They serve where the recipe names none.
    std::optional<BaseFacts> base; ///< Without it, what the catalogue knows of the base.
    TextMap releases;              ///< By component, what the version `latest` stands for.
    TextMap versions;              ///< For components that the recipe gives none: what others pin, or a lock has.
};

/// Adds what the components need, puts them in order and fills in their commands. Throws only for a recipe that is
/// malformed or goes in a circle, so that the picker can show a plan that has conflicts.
Plan resolveRecipe(const Recipe& recipe, const Catalog& catalog, const Surroundings& surroundings);

/// All that would make the plan's build fail or mislead: unsupported GPUs, a base that lacks something, clashing pins.
std::vector<Error> findConflicts(const Plan& plan);

/// Throws the first of them.
void refuseConflicts(const Plan& plan);

/// resolveRecipe, then refuseConflicts.
Plan makePlan(const Recipe& recipe, const Catalog& catalog, const Surroundings& surroundings);

/// The smallest of the catalogue's bases that gives the recipe all that it wants from one.
std::optional<BaseFacts> suggestBase(const Recipe& recipe, const Catalog& catalog);

} // namespace rockyard
