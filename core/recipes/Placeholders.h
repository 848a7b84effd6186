#pragma once

#include "core/recipes/Plan.h"

namespace rockyard {

/// Fills the placeholders in the component's source and entry, and sends its URLs to the recipe's mirrors.
/// `plan` has its recipe, its targets and its ROCm.
void fillPlaceholders(PlannedComponent& component, const Plan& plan);

} // namespace rockyard
