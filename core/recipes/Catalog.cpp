#include "core/recipes/Catalog.h"

#include "core/base/Text.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

std::vector<PackageNeed> readPackageNeeds(const YamlValue& list)
{
    std::vector<PackageNeed> needs;
    for (const YamlValue& need : list.items()) {
        need.allowKeys({"unless", "install"});
        needs.push_back({need["unless"].text(), readTexts(need.required("install", "[git]"), requireAptPackage)});
    }
    return needs;
}

CatalogEntry readCatalogEntry(const YamlValue& file)
{
    file.requireFormat(1);
    file.allowKeys({"format",   "name",          "group",          "description",   "docs",      "verified",
                    "template", "source",        "tagPrefix",      "versions",      "needs",     "options",
                    "packages", "buildPackages", "sourcePackages", "build",         "uninstall", "install",
                    "env",      "check",         "versionCommand", "warningCommand"});
    return {.name = readText(file.required("name", "my-library"), requireComponentName),
            .group = file["group"].isSet() ? file["group"].text() : "Other",
            .description = file["description"].text(),
            .verified = file["verified"].text(),
            .isTemplate = file["template"].flag(),
            .source = readText(file["source"], requireSource),
            .tagPrefix = file["tagPrefix"].text(),
            .versions = readTexts(file["versions"], requireVersion),
            .needs = readTextMap(file["needs"]),
            .options = readTextMap(file["options"]),
            .packages = readPackageNeeds(file["packages"]),
            .buildPackages = readPackageNeeds(file["buildPackages"]),
            .sourcePackages = readPackageNeeds(file["sourcePackages"]),
            .build = file["build"].texts(),
            .uninstall = file["uninstall"].texts(),
            .install = file["install"].texts(),
            .env = readEnvironment(file["env"]),
            .checks = readChecks(file["check"]),
            .versionCommand = file["versionCommand"].text(),
            .warningCommand = file["warningCommand"].text()};
}

} // namespace

Catalog Catalog::load(const Folders& folders)
{
    Catalog catalog;
    for (const QString& path : knowledgeFiles(folders, "catalog")) {
        const CatalogEntry entry = readCatalogEntry(YamlValue::load(path));
        catalog.m_entries[entry.name] = entry;
    }
    return catalog;
}

const CatalogEntry& Catalog::entryFor(const ComponentChoice& choice) const
{
    const bool wantsTemplate = !choice.kind.isEmpty();
    QStringList names;
    for (const auto& [name, entry] : m_entries) {
        if (entry.isTemplate != wantsTemplate) {
            continue;
        }
        if (name == (wantsTemplate ? choice.kind : choice.name)) {
            return entry;
        }
        names << name;
    }
    if (wantsTemplate) {
        throw Error(QString("'%1' is not a kind of component.").arg(choice.kind), suggestion(choice.kind, names));
    }
    throw Error(QString("The catalogue has no component '%1'.").arg(choice.name),
                suggestion(choice.name, names) +
                    " For a package of your own, give it 'kind: python-git' and a source.");
}

} // namespace rockyard
