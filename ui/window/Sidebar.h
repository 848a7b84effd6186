#pragma once

#include <QFrame>
#include <QListWidget>

namespace rockyard {

/// The program's name over the list of its pages.
QFrame* makeSidebar(QListWidget* pages);

} // namespace rockyard
