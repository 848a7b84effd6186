#pragma once

#include "core/recipes/Plan.h"

namespace rockyard {

/// All that a recipe itself runs, fetches, mounts and reads, for the user to see before trusting it. The catalogue's
/// own commands are left out.
QString describeForReview(const Recipe& recipe);

} // namespace rockyard
