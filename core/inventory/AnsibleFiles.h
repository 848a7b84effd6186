#pragma once

#include "core/inventory/HostList.h"

namespace rockyard {

/// `path` is where the text came from.
HostList readAnsibleIni(const QString& text, const QString& path);
HostList readAnsibleYaml(const QString& text, const QString& path);

} // namespace rockyard
