#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/base/Text.h"
#include "core/builds/BaseInspection.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Resolver.h"

namespace rockyard {
ROCKYARD_JSON(BaseFacts, image, id, bytes, system, rocmVersion, rocmLayout, python, pythonKind, torch, features, user,
              entrypoint)                               // NOLINT
ROCKYARD_JSON(UpstreamFiles, repository, commit, files) // NOLINT
} // namespace rockyard

namespace rockyard::cli {
namespace {

Json entryJson(const CatalogEntry& entry, const QString& role)
{
    const auto optionJson = [](const EntryOption& option) {
        QStringList choices = option.choices;
        std::ranges::transform(option.switches, std::back_inserter(choices), &Switch::name);
        return Json{
            {"name", option.name}, {"default", option.defaultValue}, {"help", option.help}, {"choices", choices}};
    };
    return {{"name", entry.name},
            {"role", role},
            {"description", entry.description},
            {"docs", orNull(entry.docs)},
            {"verified", orNull(entry.verified)},
            {"verifiedNote", orNull(entry.verifiedNote)},
            {"readAgainst", entry.readAgainst},
            {"versions", entry.versions},
            {"needs", entry.needs},
            {"options", toJsonArray(entry.options, optionJson)}};
}

int catalogList(const Context& context)
{
    using Role = CatalogEntry::Role;
    const Catalog catalog = Catalog::load(context.services.folders);
    Json json = Json::array();
    QList<QStringList> rows{{"NAME", "ROLE", "DESCRIPTION"}};
    for (const auto& [role, word] :
         {std::pair{Role::Rocm, "rocm"}, {Role::Component, "component"}, {Role::Kind, "kind"}}) {
        for (const CatalogEntry* entry : catalog.entries(role)) {
            json.push_back(entryJson(*entry, word));
            rows << QStringList{entry->name, word, entry->description.simplified()};
        }
    }
    return printResult(context, json, rows);
}

struct BaseListOptions : CommandOptions {
    const QString& recipe =
        syntax.text("RECIPE", "Mark the recommended base image: the smallest that has what this recipe needs");
};

int baseList(const Context& context, const BaseListOptions& options)
{
    const Folders& folders = context.services.folders;
    const Catalog catalog = Catalog::load(folders);
    QString suggested;
    if (const QString& recipe = options.recipe; !recipe.isEmpty()) {
        suggested = suggestBase(loadRecipe(recipe, folders, catalog).recipe, catalog).value_or(BaseFacts()).image;
    }
    Json json = Json::array();
    QList<QStringList> rows{{"IMAGE", "DOWNLOAD", "CONTAINS"}};
    for (const BaseFacts& base : catalog.bases()) {
        Json item = withNulls(base);
        item["suggested"] = base.image == suggested;
        json.push_back(item);
        rows << QStringList{base.image, base.bytes > 0 ? formatBytes(base.bytes) : "unknown",
                            base.summary().join(", ") + (base.image == suggested ? " (recommended)" : "")};
    }
    return printResult(context, json, rows);
}

int baseInspect(const Context& context, const OneImage& options)
{
    settleLogin(context, options.host);
    const std::optional<BaseFacts> base = inspectBase(
        context.services, probeHostNow(context.services, options.host, context.stop), options.image, {}, context.stop);
    if (!base) {
        throw Error(QString("The image %1 is not on %2.").arg(options.image, options.host),
                    "Check its name, or pull it first with 'rockyard-cli image pull'. A build also pulls it.");
    }
    if (context.json) {
        printJson(withNulls(*base));
    } else {
        std::ranges::for_each(base->summary() << formatBytes(base->bytes) + " on disk", printLine);
    }
    return 0;
}

} // namespace

void declareCatalogCommands(Syntax program)
{
    program.group("catalog", "The catalogue of components for recipes")
        .command("list", "List the components, the sources of ROCm and the kinds of your own components", catalogList);
    const Syntax bases = program.group("base", "Base images for recipes");
    bases.command("list", "List the well-known base images", baseList);
    bases.command("inspect", "Show what a base image on a host contains", baseInspect);
}

} // namespace rockyard::cli
