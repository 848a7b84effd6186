#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/RecipeReview.h"
#include "core/builds/Build.h"
#include "core/builds/Preview.h"
#include "core/builds/Upstreams.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/Export.h"
#include "core/recipes/RecipeLibrary.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

ListedRecipe namedRecipe(const Context& context)
{
    const ListedRecipe listed =
        loadRecipe(context.options.recipe, context.services.folders, Catalog::load(context.services.folders));
    // On a host, its base may run and its secrets go to its sources.
    if (!context.options.host.isEmpty() && awaitsReview(listed)) {
        settleReview(context, listed.forBuilding(), listed.path);
    }
    return listed;
}

/// Pinned through the host, if one is named. Otherwise it needs no network.
PinnedPlan plannedRecipe(const Context& context)
{
    const Options& options = context.options;
    Recipe recipe = namedRecipe(context).forBuilding();
    if (!options.host.isEmpty()) {
        settleLogin(context, options.host);
        return planForHost(context.services, probeHostNow(context.services, options.host, context.stop), recipe,
                           context.stop);
    }
    if (!options.targets.isEmpty()) {
        recipe.targets = options.targets;
    }
    const Plan plan = makePlan(recipe, Catalog::load(context.services.folders), {});
    return {plan, plan.unpinnedLock()};
}

void printText(const Context& context, const QString& name, const QString& key, const QString& text)
{
    if (context.options.json) {
        printJson(QJsonObject{{"name", name}, {key, text}});
    } else {
        printLine(text.endsWith('\n') ? text.chopped(1) : text);
    }
}

} // namespace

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
    const auto [plan, lock] = plannedRecipe(context);
    std::ranges::for_each(plan.notes(), printNote);
    printText(context, plan.recipe.name, "dockerfile", renderDockerfile(plan, lock).text);
    return 0;
}

int recipeExport(const Context& context)
{
    const QString& form = context.options.form;
    if (form == "recipe") {
        const ListedRecipe listed = namedRecipe(context);
        printText(context, listed.recipe.name, "text", portableText(listed, Catalog::load(context.services.folders)));
        return 0;
    }
    const auto [plan, lock] = plannedRecipe(context);
    if (form == "dockerfile") {
        printText(context, plan.recipe.name, "text", renderDockerfile(plan, lock).text);
    } else {
        printText(context, plan.recipe.name, "text",
                  form == "github" ? writeGitHubWorkflow(plan) : exportSpackYaml(plan));
    }
    return 0;
}

int recipeImport(const Context& context)
{
    const Folders& folders = context.services.folders;
    const ListedRecipe listed =
        importRecipe(context.options.file, context.options.newName, folders, Catalog::load(folders));
    printText(context, listed.recipe.name, "path", listed.path);
    printNote(QString("Imported as %1. Before its first build you will see what it runs.").arg(listed.recipe.name));
    return 0;
}

int recipePreview(const Context& context)
{
    const Recipe recipe = namedRecipe(context).forBuilding();
    settleLogin(context, context.options.host);
    printText(context, recipe.name, "preview",
              previewRecipe(context.services, recipe, context.options.host, logWriter(STDERR_FILENO), context.stop));
    return 0;
}

int recipeVersions(const Context& context)
{
    const Options& options = context.options;
    const Catalog catalog = Catalog::load(context.services.folders);
    const Plan plan = resolveRecipe(namedRecipe(context).recipe, catalog, {});
    const PlannedComponent& component = plan.require(options.component);
    QStringList versions = knownVersions(context.services.folders, component);
    if (!options.host.isEmpty()) {
        settleLogin(context, options.host);
        versions = fetchVersions(context.services, options.host, plan, component, context.stop);
    }
    if (options.json) {
        printJson(QJsonArray::fromStringList(versions));
    } else {
        std::ranges::for_each(versions, printLine);
    }
    return 0;
}

} // namespace rockyard::cli
