#pragma once

#include "core/imports/Imports.h"

#include <QWidget>

namespace rockyard {

/// Has `window` take one dropped file, or text with a run line. Other drops are left to the window itself.
void takeImportDrops(QWidget* window, const std::function<void(const ImportRequest&)>& dropped);

} // namespace rockyard
