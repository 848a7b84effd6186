#pragma once

#include "core/base/Text.h"

namespace rockyard {

/// The `limits` of a launch, checked.
struct Limits {
    double cpus = 0; ///< Zero for no limit, as for memory.
    qint64 memoryBytes = 0;
    TextMap ulimits; ///< SOFT:HARD, with -1 for no limit.
};

void requireLimit(const QString& name, const QString& value);
Limits readLimits(const TextMap& limits);
/// From a size as the engines take it, such as 512m or 1.5GB. Zero for other text.
qint64 bytesOfSize(const QString& text);

} // namespace rockyard
