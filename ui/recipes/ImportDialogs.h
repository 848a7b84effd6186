#pragma once

#include "core/imports/Imports.h"

#include <QWidget>

/// Each opens a dialog and returns at once.
namespace rockyard {

/// Calls back once the line, which starts as `text`, has become a recipe.
void askForRunLine(QWidget* parent, Services& services, const QString& text,
                   const std::function<void(const Imported&)>& done);
void showLeftOut(QWidget* parent, const Imported& imported);

} // namespace rockyard
