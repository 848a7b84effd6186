#pragma once

#include "core/inventory/Services.h"
#include "core/model/Recipe.h"

#include <QWidget>

/// Each opens a dialog and returns at once.
namespace rockyard {

/// Calls back with a name that no recipe has.
void askForRecipeName(QWidget* parent, const Folders& folders, const QString& title, const QString& explanation,
                      const QString& suggested, const std::function<void(const QString&)>& accept);

/// Shows what someone else's recipe would do, and calls back only if the user goes ahead.
void reviewRecipe(QWidget* parent, const Recipe& recipe, const QString& hosts, const std::function<void()>& approved);

/// Has the host work out what Spack would build, and shows it.
void showPreview(QWidget* parent, Services& services, const Recipe& recipe, const QString& hostName);

} // namespace rockyard
