#include "core/recipes/CatalogEntry.h"

namespace rockyard {

QStringList EntryOption::withNeededSwitches(QStringList chosen) const
{
    for (qsizetype index = 0; index < chosen.size(); ++index) {
        if (const auto found = std::ranges::find(switches, chosen[index], &Switch::name); found != switches.end()) {
            chosen << found->needs;
            chosen.removeDuplicates();
        }
    }
    QStringList ordered;
    for (const Switch& each : switches) {
        if (chosen.contains(each.name)) {
            ordered << each.name;
        }
    }
    return ordered;
}

bool CatalogEntry::takesVersion() const
{
    const auto hasOrigin = [](const CatalogEntry& entry) {
        return entry.isCompiled() || !entry.source.isEmpty() || !entry.versions.isEmpty();
    };
    if (!follows.isEmpty()) {
        return false;
    }
    return hasOrigin(*this) || std::ranges::any_of(variants, [&](const EntryVariant& variant) {
               CatalogEntry changed;
               std::ranges::for_each(variant.edits, [&](const EntryEdit& edit) { edit(changed); });
               return hasOrigin(changed);
           });
}

const EntryOption* CatalogEntry::findOption(const QString& optionName) const
{
    const auto found = std::ranges::find(options, optionName, &EntryOption::name);
    return found == options.end() ? nullptr : &*found;
}

} // namespace rockyard
