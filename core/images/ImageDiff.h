#pragma once

#include "core/base/Text.h"
#include "core/model/ImageFacts.h"
#include "core/model/Lock.h"

namespace rockyard {

/// What is in an image, by KIND:NAME. The kinds are rocm, component, pip, apt, rpm and env.
using Installed = TextMap;

/// As far as a build's lock and the image's settings tell.
Installed installedByLock(const ImageFacts& image, const Lock& lock);

struct ImageDifference {
    QString kind;
    QString name;
    std::optional<QString> first; ///< Nothing where that image lacks it.
    std::optional<QString> second;

    bool isOfGpuStack() const;
    /// added, removed, newer, older or changed: what the second is to the first.
    QString change() const;
};

/// The GPU stack comes first.
std::vector<ImageDifference> compareInstalled(const Installed& first, const Installed& second);
/// "pip torch: 2.8.0 → 2.9.0 (newer)" for each.
QStringList describeDifferences(const std::vector<ImageDifference>& differences);

} // namespace rockyard
