#pragma once

#include "core/base/Yaml.h"
#include "core/recipes/CatalogEntry.h"

namespace rockyard {

/// Reads a catalogue file over `entry`, which is empty, or else the kind that the file extends.
CatalogEntry readCatalogEntry(const YamlValue& file, CatalogEntry entry);
std::vector<PackageNeed> readPackageNeeds(const YamlValue& list);

} // namespace rockyard
