#include "core/recipes/RecipeLibrary.h"

#include "core/base/Text.h"
#include "core/recipes/RecipeFile.h"

#include <QFileInfo>

namespace rockyard {
namespace {

Recipe readRecipeFile(const QString& path, const Catalog& catalog)
{
    return readRecipe(readTextFile(path), path, catalog);
}

} // namespace

RecipeListing listRecipes(const Folders& folders, const Catalog& catalog)
{
    RecipeListing listing;
    for (const QString& path : knowledgeFiles(folders, "recipes")) {
        try {
            const Recipe recipe = readRecipeFile(path, catalog);
            listing.recipes[recipe.name] = {recipe, path};
        } catch (const Error& problem) {
            listing.problems.push_back(problem);
        }
    }
    return listing;
}

Recipe findRecipe(const QString& name, const Folders& folders, const Catalog& catalog)
{
    // A broken saved recipe must report its fault, where the listing would offer a starter in its place.
    if (const QString path = savedRecipePath(folders, name); QFile::exists(path)) {
        return readRecipeFile(path, catalog);
    }
    QStringList names;
    for (const auto& [listedName, listed] : listRecipes(folders, catalog).recipes) {
        if (listedName == name) {
            return listed.recipe;
        }
        names << listedName;
    }
    throw Error(QString("There is no recipe or file called '%1'.").arg(name), suggestion(name, names));
}

Recipe loadRecipe(const QString& nameOrFile, const Folders& folders, const Catalog& catalog)
{
    const bool isFile = QFileInfo(nameOrFile).isFile() || nameOrFile.contains('/') || nameOrFile.endsWith(".yaml") ||
                        nameOrFile.endsWith(".yml");
    return isFile ? readRecipeFile(nameOrFile, catalog) : findRecipe(nameOrFile, folders, catalog);
}

QString savedRecipePath(const Folders& folders, const QString& name)
{
    return QString("%1/recipes/%2.yaml").arg(folders.config, name);
}

bool isInLibrary(const Folders& folders, const QString& path)
{
    return knowledgeFiles(folders, "recipes").contains(path);
}

} // namespace rockyard
