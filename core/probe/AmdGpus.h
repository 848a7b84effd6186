#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"
#include "core/probe/FileLines.h"

namespace rockyard {

/// 90402 is gfx942, and 90010 is gfx90a.
QString gfxTarget(qint64 targetVersion);

/// Adds the GPUs in the output of probe/gpus.sh, in the order that the ROCm runtime numbers them.
void readAmdGpus(const Sections& probe, HostFacts& facts);

/// The PCI address of an entry of /sys/class/drm, such as renderD128. Empty for a partition's own render node.
QString pciAddressOfDrmEntry(const FileLines& drm, const QString& entry);

} // namespace rockyard
