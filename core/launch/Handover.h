#pragma once

#include "core/launch/Containers.h"

/// Opens a container in other programs of the desktop.
namespace rockyard {

/// In the terminal that TERMINAL names, or else the desktop's.
void openInTerminal(const Container& container);

/// What VS Code's Dev Containers and Remote SSH extensions take to mean the container's work folder.
QString vsCodeAddress(const Host& host, const Container& container);
void openInVsCode(const Host& host, const Container& container);

} // namespace rockyard
