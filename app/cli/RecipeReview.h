#pragma once

#include "app/cli/Syntax.h"
#include "core/model/Recipe.h"

namespace rockyard::cli {

/// For a recipe that awaits review. On a terminal it shows what the recipe would do, and throws unless the user agrees.
void settleReview(const Context& context, const Recipe& recipe, const QString& path, const QString& hostName);

} // namespace rockyard::cli
