#pragma once

#include "core/base/Error.h"
#include "core/model/Recipe.h"

#include <optional>

namespace rockyard {

struct OverlongList {
    QString key; ///< The top-level key of the recipe's file that holds it.
    Error refusal;
};

/// The first list of the recipe that is past its limit in docs/limits.md.
std::optional<OverlongList> findOverlongList(const Recipe& recipe);

} // namespace rockyard
