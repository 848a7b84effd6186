#include "core/recipes/Catalog.h"

#include "core/base/Text.h"
#include "core/recipes/EntryFile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"

namespace rockyard {

Catalog Catalog::load(const Folders& folders)
{
    Catalog catalog;
    catalog.loadEntries(folders);
    catalog.loadBases(folders);
    return catalog;
}

void Catalog::loadEntries(const Folders& folders)
{
    std::vector<std::pair<YamlValue, bool>> files;
    for (const QString& path : knowledgeFiles(folders, "catalog")) {
        files.emplace_back(YamlValue::load(path), !path.startsWith(':'));
    }
    std::ranges::stable_partition(files, [](const auto& each) { return each.first["role"].text() == "kind"; });
    for (const auto& each : files) {
        const YamlValue& file = each.first;
        CatalogEntry entry;
        if (const YamlValue kind = file["extends"]; kind.isSet()) {
            checkAtLine(kind, [&] { entry = require({CatalogEntry::Role::Kind, kind.text()}); });
        }
        entry = readCatalogEntry(file, std::move(entry));
        entry.isUsersOwn = each.second;
        m_entries[{entry.role, entry.name}] = entry;
    }
}

void Catalog::loadBases(const Folders& folders)
{
    for (const QString& path : knowledgeFiles(folders, "bases")) {
        const YamlValue file = YamlValue::load(path);
        file.requireFormat(1);
        file.allowKeys({"format", "bases"});
        for (const YamlValue& base : file["bases"].items()) {
            base.allowKeys({"image", "gigabytes", "rocm", "python", "torch", "features"});
            const QString image = readText(base.required("image", "ubuntu:24.04"), requireImageReference);
            std::erase_if(m_bases, [&](const BaseFacts& known) { return known.image == image; });
            m_bases.push_back({.image = image,
                               .bytes = static_cast<qint64>(base["gigabytes"].text().toDouble() * (1 << 30)),
                               .rocmVersion = base["rocm"].text(),
                               .python = base["python"].text(),
                               .torch = base["torch"].text(),
                               .features = readTexts(base["features"], requireFeature)});
        }
    }
    std::ranges::stable_sort(m_bases, {}, [](const BaseFacts& base) { return std::pair(base.bytes == 0, base.bytes); });
}

std::vector<const CatalogEntry*> Catalog::entries(CatalogEntry::Role role) const
{
    std::vector<const CatalogEntry*> found;
    for (const auto& [key, entry] : m_entries) {
        if (key.first == role) {
            found.push_back(&entry);
        }
    }
    return found;
}

const CatalogEntry& Catalog::entryFor(const ComponentChoice& choice) const
{
    using Role = CatalogEntry::Role;
    if (choice.kind.isEmpty()) {
        return require({Role::Component, choice.name});
    }
    return require({choice.name == rocmComponentName ? Role::Rocm : Role::Kind, choice.kind});
}

const CatalogEntry& Catalog::require(const Key& key) const
{
    if (const auto found = m_entries.find(key); found != m_entries.end()) {
        return found->second;
    }
    const auto& [role, name] = key;
    QStringList names;
    std::ranges::transform(entries(role), std::back_inserter(names), &CatalogEntry::name);
    if (role == CatalogEntry::Role::Kind) {
        throw Error(tr("'%1' is not a kind of component.").arg(name), suggestion(name, names));
    }
    if (role == CatalogEntry::Role::Rocm) {
        throw Error(tr("ROCm can't come from '%1'.").arg(name), suggestion(name, names << "base"));
    }
    throw Error(tr("The catalogue has no component '%1'.").arg(name),
                suggestion(name, names) + tr(" For a package of your own, use 'Add your own' on the Recipes page, or "
                                             "give it 'kind: python-git' and a source in the recipe's file."));
}

std::optional<BaseFacts> Catalog::knownBase(const QString& image) const
{
    const auto found = std::ranges::find(m_bases, image, &BaseFacts::image);
    return found == m_bases.end() ? std::nullopt : std::optional(*found);
}

} // namespace rockyard
