#pragma once

#include "core/base/Error.h"
#include "core/recipes/Catalog.h"

namespace rockyard {

inline constexpr const char* starterRecipeName = "hip-starter";

struct ListedRecipe {
    Recipe recipe;
    QString path;
};

struct RecipeListing {
    std::map<QString, ListedRecipe> recipes; ///< By name. The user's replace the starters.
    std::vector<Error> problems;             ///< One for each file that could not be read.
};

RecipeListing listRecipes(const Folders& folders, const Catalog& catalog);

/// Throws an Error that suggests the nearest name.
Recipe findRecipe(const QString& name, const Folders& folders, const Catalog& catalog);
/// `nameOrFile` is a file if there is one at that path or it looks like a path, and a recipe's name otherwise.
Recipe loadRecipe(const QString& nameOrFile, const Folders& folders, const Catalog& catalog);

/// Where a recipe of this name is saved, so that it is listed.
QString savedRecipePath(const Folders& folders, const QString& name);
bool isInLibrary(const Folders& folders, const QString& path);

} // namespace rockyard
