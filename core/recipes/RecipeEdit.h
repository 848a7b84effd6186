#pragma once

#include "core/recipes/Catalog.h"

namespace rockyard {

/// `text` with only those values changed in which `edited` differs from it. What is removed takes along the comments on
/// its own lines. `edited` may be faulty, as a form is while someone types.
/// The result reads as writeRecipe(edited) does, and is that where `text` is no recipe or can't be changed in place.
QString editRecipeText(const QString& text, const Recipe& edited, const Catalog& catalog);

} // namespace rockyard
