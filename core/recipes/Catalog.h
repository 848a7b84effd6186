#pragma once

#include "core/base/Files.h"
#include "core/model/BaseFacts.h"
#include "core/recipes/CatalogEntry.h"

#include <map>
#include <optional>

namespace rockyard {

class Catalog {
public:
    /// The built-in entries and bases, and the user's, which replace those of the same name.
    static Catalog load(const Folders& folders);

    /// By name.
    std::vector<const CatalogEntry*> entries(CatalogEntry::Role role) const;
    /// The entry that builds `choice`. Throws an Error that suggests the nearest name.
    const CatalogEntry& entryFor(const ComponentChoice& choice) const;

    /// Smallest first.
    const std::vector<BaseFacts>& bases() const { return m_bases; }
    std::optional<BaseFacts> knownBase(const QString& image) const;

private:
    using Key = std::pair<CatalogEntry::Role, QString>;

    void loadEntries(const Folders& folders);
    void loadBases(const Folders& folders);
    const CatalogEntry& require(const Key& key) const;

    std::map<Key, CatalogEntry> m_entries;
    std::vector<BaseFacts> m_bases;
};

} // namespace rockyard
