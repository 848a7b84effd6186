#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// Reads the CDI specifications in the output of probe/system.sh.
NvidiaCdi readNvidiaCdi(const Sections& probe);

} // namespace rockyard
