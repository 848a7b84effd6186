#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/base/Text.h"
#include "core/builds/BaseInspection.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Resolver.h"

namespace rockyard::cli {
namespace {

QJsonObject baseJson(const BaseFacts& base)
{
    return {{"image", base.image},
            {"id", textOrNull(base.id)},
            {"bytes", base.bytes > 0 ? QJsonValue(base.bytes) : QJsonValue()},
            {"system", textOrNull(base.system)},
            {"rocmVersion", textOrNull(base.rocmVersion)},
            {"rocmLayout", textOrNull(base.rocmLayout)},
            {"python", textOrNull(base.python)},
            {"pythonKind", textOrNull(base.pythonKind)},
            {"torch", textOrNull(base.torch)},
            {"features", QJsonArray::fromStringList(base.features)},
            {"user", textOrNull(base.user)},
            {"entrypoint", textOrNull(base.entrypoint)}};
}

QJsonObject entryJson(const CatalogEntry& entry, const QString& role)
{
    const auto optionJson = [](const EntryOption& option) {
        QStringList choices = option.choices;
        std::ranges::transform(option.switches, std::back_inserter(choices), &Switch::name);
        return QJsonObject{{"name", option.name},
                           {"default", option.defaultValue},
                           {"help", option.help},
                           {"choices", QJsonArray::fromStringList(choices)}};
    };
    return {{"name", entry.name},
            {"role", role},
            {"description", entry.description},
            {"docs", textOrNull(entry.docs)},
            {"verified", textOrNull(entry.verified)},
            {"verifiedNote", textOrNull(entry.verifiedNote)},
            {"versions", QJsonArray::fromStringList(entry.versions)},
            {"needs", toJsonObject(entry.needs)},
            {"options", toJsonArray(entry.options, optionJson)}};
}

int catalogList(const Context& context)
{
    using Role = CatalogEntry::Role;
    const Catalog catalog = Catalog::load(context.services.folders);
    QJsonArray json;
    QList<QStringList> rows{{"NAME", "ROLE", "VERIFIED", "DESCRIPTION"}};
    for (const auto& [role, word] :
         {std::pair{Role::Rocm, "rocm"}, {Role::Component, "component"}, {Role::Kind, "kind"}}) {
        for (const CatalogEntry* entry : catalog.entries(role)) {
            json << entryJson(*entry, word);
            rows << QStringList{entry->name, word, entry->verified, entry->description.simplified()};
        }
    }
    if (context.json) {
        printJson(json);
    } else {
        printTable(rows);
    }
    return 0;
}

struct BaseListOptions : CommandOptions {
    QString recipe;

    void declare(Syntax syntax) override { syntax.text("RECIPE", recipe, "Mark the smallest that serves this recipe"); }
};

int baseList(const Context& context, const BaseListOptions& options)
{
    const Folders& folders = context.services.folders;
    const Catalog catalog = Catalog::load(folders);
    QString suggested;
    if (const QString& recipe = options.recipe; !recipe.isEmpty()) {
        suggested = suggestBase(loadRecipe(recipe, folders, catalog).recipe, catalog).value_or(BaseFacts()).image;
    }
    QJsonArray json;
    QList<QStringList> rows{{"IMAGE", "DOWNLOAD", "HOLDS"}};
    for (const BaseFacts& base : catalog.bases()) {
        QJsonObject item = baseJson(base);
        item["suggested"] = base.image == suggested;
        json << item;
        rows << QStringList{base.image, base.bytes > 0 ? formatBytes(base.bytes) : "unknown",
                            base.summary().join(", ") + (base.image == suggested ? " (the smallest that serves)" : "")};
    }
    if (context.json) {
        printJson(json);
    } else {
        printTable(rows);
    }
    return 0;
}

int baseInspect(const Context& context, const OneImage& options)
{
    settleLogin(context, options.host);
    const std::optional<BaseFacts> base = inspectBase(
        context.services, probeHostNow(context.services, options.host, context.stop), options.image, {}, context.stop);
    if (!base) {
        throw Error(QString("The image %1 is not on %2.").arg(options.image, options.host),
                    "Check its name. A build pulls it, and so does the engine's own 'pull'.");
    }
    if (context.json) {
        printJson(baseJson(*base));
    } else {
        std::ranges::for_each(base->summary() << formatBytes(base->bytes) + " on disk", printLine);
    }
    return 0;
}

} // namespace

void declareCatalogCommands(Syntax program)
{
    program.group("catalog", "What recipes can be made of").command("list", "List the entries", catalogList);
    const Syntax bases = program.group("base", "Images to start from");
    bases.command("list", "List the usual ones", baseList);
    bases.command("inspect", "Show what one on a host holds", baseInspect);
}

} // namespace rockyard::cli
