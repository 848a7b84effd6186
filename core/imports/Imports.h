#pragma once

#include "core/imports/ImportDraft.h"
#include "core/inventory/Services.h"
#include "core/recipes/RecipeLibrary.h"

/// Adds what people already have to their recipes. The keychain may ask to be unlocked, so call it on a worker thread.
namespace rockyard {

struct ImportRequest {
    QString path;
    QString text;    ///< With a run line, in the place of a file.
    QString project; ///< What $PWD stands for in that text.
    QString name;    ///< Empty for the one that the source suggests.
};

struct Imported {
    ListedRecipe listed;
    std::vector<LeftOut> leftOut;
    QStringList notes; ///< Where its secrets went.
};

/// Takes a recipe, a spack.yaml, a Dockerfile, a devcontainer.json or a text with a run line. Throws NameTaken rather
/// than replace a recipe.
Imported importAsRecipe(Services& services, const ImportRequest& request, const std::stop_token& stop);

} // namespace rockyard
