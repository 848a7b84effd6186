#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/builds/Build.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeLibrary.h"

namespace rockyard::cli {

int recipeList(const Context& context)
{
    const Folders& folders = context.services.folders;
    const RecipeListing listing = listRecipes(folders, Catalog::load(folders));
    std::ranges::for_each(listing.problems, printError);
    QJsonArray json;
    QList<QStringList> rows{{"NAME", "DESCRIPTION"}};
    for (const auto& [name, listed] : listing.recipes) {
        json << QJsonObject{{"name", name}, {"description", listed.recipe.description}};
        rows << QStringList{name, listed.recipe.description.simplified()};
    }
    if (context.options.json) {
        printJson(json);
    } else {
        printTable(rows);
    }
    return 0;
}

int recipeRender(const Context& context)
{
    const Options& options = context.options;
    const Catalog catalog = Catalog::load(context.services.folders);
    Recipe recipe = loadRecipe(options.recipe, context.services.folders, catalog);
    QString dockerfile;
    if (options.host.isEmpty()) {
        recipe.targets = options.targets;
        const Plan plan = makePlan(recipe, catalog, {});
        dockerfile = renderDockerfile(plan, plan.unpinnedLock()).text;
    } else {
        settleLogin(context, options.host);
        dockerfile = renderForHost(context.services, recipe, options.host, context.stop);
    }
    if (options.json) {
        printJson(QJsonObject{{"name", recipe.name}, {"dockerfile", dockerfile}});
    } else {
        printLine(dockerfile.trimmed());
    }
    return 0;
}

} // namespace rockyard::cli
