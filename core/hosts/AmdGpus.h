#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// 90402 is gfx942, and 90010 is gfx90a.
QString gfxTarget(qint64 targetVersion);

/// The GPUs in the output of probe-gpus.sh, in the order that the ROCm runtime numbers them.
std::vector<Gpu> readAmdGpus(const Sections& probe);

} // namespace rockyard
