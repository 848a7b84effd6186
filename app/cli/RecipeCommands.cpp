#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/RecipeReview.h"
#include "app/cli/SharedOptions.h"
#include "core/builds/Build.h"
#include "core/builds/Preview.h"
#include "core/builds/Upstreams.h"
#include "core/imports/Imports.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/Export.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Spack.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

struct OneRecipe : CommandOptions {
    const QString& recipe = syntax.text("RECIPE", "A recipe's name, or the path of a recipe file", {.required = true});
};

ListedRecipe namedRecipe(const Context& context, const OneRecipe& options, const QString& host)
{
    const ListedRecipe listed =
        loadRecipe(options.recipe, context.services.folders, Catalog::load(context.services.folders));
    // On a host, its base may run and its secrets go to its sources.
    if (!host.isEmpty() && awaitsReview(listed)) {
        settleReview(context, listed.forBuilding(), listed.path, host);
    }
    return listed;
}

struct RecipeForGpus : OneRecipe {
    const QString& host = syntax.text("--host", "Render for this host's GPUs, with exact versions");
    const QStringList& targets =
        syntax.texts("--target", "Render for these GPU targets, such as gfx942; needs no network",
                     {.withCommas = true, .excludes = "--host"});
};

/// Pinned through the host, if one is named. Otherwise it needs no network.
PinnedPlan plannedRecipe(const Context& context, const RecipeForGpus& options)
{
    Recipe recipe = namedRecipe(context, options, options.host).forBuilding();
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

void printText(const Context& context, const QString& name, const char* key, const QString& text,
               Json json = Json::object())
{
    json.update({{"name", name}, {key, text}});
    printResult(context, json, text.endsWith('\n') ? text.chopped(1) : text);
}

int recipeList(const Context& context)
{
    const Folders& folders = context.services.folders;
    const RecipeListing listing = listRecipes(folders, Catalog::load(folders));
    std::ranges::for_each(listing.problems, printError);
    Json json = Json::array();
    QList<QStringList> rows{{"NAME", "DESCRIPTION"}};
    for (const auto& [name, listed] : listing.recipes) {
        json.push_back(Json{{"name", name}, {"description", listed.recipe.description}});
        rows << QStringList{name, listed.recipe.description.simplified()};
    }
    return printResult(context, json, rows);
}

struct RenderOptions : RecipeForGpus {
    void check() const
    {
        if (host.isEmpty() && targets.isEmpty()) {
            refuseUsage("--host or --target is required");
        }
    }
};

int recipeRender(const Context& context, const RenderOptions& options)
{
    const auto [plan, lock] = plannedRecipe(context, options);
    std::ranges::for_each(plan.notes(), printNote);
    printText(context, plan.recipe.name, "dockerfile", renderDockerfile(plan, lock, {.asOneFile = true}).text);
    return 0;
}

struct RecipeExport : RecipeForGpus {
    const QString& form = syntax.text("--as", "The format to export; recipe by default",
                                      {.oneOf = {"recipe", "dockerfile", "folder", "github", "spack"}});
    const QString& folder = syntax.text("--to", "The folder for --as folder");

    void check() const
    {
        if (form == "folder" ? folder.isEmpty() : !folder.isNull()) {
            refuseUsage("--as folder and --to FOLDER go together");
        }
    }
};

int recipeExport(const Context& context, const RecipeExport& options)
{
    const QString& form = options.form;
    if (form.isNull() || form == "recipe") {
        const ListedRecipe listed = namedRecipe(context, options, options.host);
        printText(context, listed.recipe.name, "text", portableText(listed, Catalog::load(context.services.folders)));
        return 0;
    }
    const auto [plan, lock] = plannedRecipe(context, options);
    if (form == "github" || form == "spack") {
        printText(context, plan.recipe.name, "text",
                  form == "github" ? writeGitHubWorkflow(plan) : exportSpackYaml(plan));
        return 0;
    }
    requireExportable(plan);
    const Json unpinned{{"unpinned", unpinnedVersions(plan, lock)}};
    if (form == "folder") {
        exportFolder(plan, lock, options.folder);
        printText(context, plan.recipe.name, "path", options.folder, unpinned);
    } else {
        printText(context, plan.recipe.name, "text", renderDockerfile(plan, lock, {.asOneFile = true}).text, unpinned);
    }
    printNote(describeUnpinned(plan, lock));
    return 0;
}

struct RecipeImport : CommandOptions {
    const QString& file =
        syntax.text("FILE", "A recipe, spack.yaml, Dockerfile or devcontainer.json, or a text with a docker run line",
                    {.required = true});
    const QString& newName = syntax.text("--name", "The new recipe's name");
};

int recipeImport(const Context& context, const RecipeImport& options)
{
    const auto [listed, leftOut, notes] =
        importAsRecipe(context.services, {.path = options.file, .name = options.newName}, context.stop);
    const auto describe = [](const LeftOut& part) { return Json{{"what", part.what}, {"why", part.why}}; };
    printText(context, listed.recipe.name, "path", listed.path, {{"leftOut", toJsonArray(leftOut, describe)}});
    for (const LeftOut& part : leftOut) {
        printNote(QString("Left out: %1\n  %2").arg(part.what, part.why));
    }
    std::ranges::for_each(notes, printNote);
    printNote(QString("Imported as %1. Before its first build in a terminal or in the window, you will be asked to "
                      "review what it runs.")
                  .arg(listed.recipe.name));
    return 0;
}

struct PreviewOptions : OneRecipe {
    const QString& host = hostOption(syntax);
};

int recipePreview(const Context& context, const PreviewOptions& options)
{
    const Recipe recipe = namedRecipe(context, options, options.host).forBuilding();
    settleLogin(context, options.host);
    printText(context, recipe.name, "preview",
              previewRecipe(context.services, recipe, options.host, logWriter(STDERR_FILENO), context.stop));
    return 0;
}

struct VersionOptions : OneRecipe {
    const QString& component =
        syntax.text("COMPONENT", "The name of one of the recipe's components, or rocm", {.required = true});
    const QString& host =
        syntax.text("--host", "Look the versions up from this host; without it, only those already known are listed");
};

int recipeVersions(const Context& context, const VersionOptions& options)
{
    const Catalog catalog = Catalog::load(context.services.folders);
    const Plan plan = resolveRecipe(namedRecipe(context, options, options.host).recipe, catalog, {});
    const PlannedComponent& component = plan.require(options.component);
    QStringList versions = knownVersions(context.services.folders, component);
    if (!options.host.isEmpty()) {
        settleLogin(context, options.host);
        versions = fetchVersions(context.services, options.host, plan, component, context.stop);
    }
    if (context.json) {
        printJson(versions);
    } else {
        std::ranges::for_each(versions, printLine);
    }
    return 0;
}

} // namespace

void declareRecipeCommands(Syntax program)
{
    const Syntax recipes = program.group("recipe", "Recipes, which describe the images to build");
    recipes.command("list", "List the recipes", recipeList);
    recipes.command("render", "Print a recipe's Dockerfile", recipeRender);
    recipes.command("export",
                    "Print a recipe, or export it as a Dockerfile, a build folder, a GitHub workflow or a spack.yaml",
                    recipeExport);
    recipes.command("import", "Create a recipe from a file", recipeImport);
    recipes.command("preview", "Print the dependency tree that Spack would build", recipePreview);
    recipes.command("versions", "List a component's branches, tags or releases", recipeVersions);
}

} // namespace rockyard::cli
