#pragma once

#include <QAbstractItemView>

#include <functional>

namespace rockyard {

/// Something that the user can do now.
struct Offer {
    QString title;
    QIcon icon;
    std::function<void()> run;
    bool isFromMenu = false;
};

/// What the buttons of `area` and their menus do, in the order in which they are read.
std::vector<Offer> offersOf(QWidget* area);
/// A right click on a row, or the menu key, lists the offers of `area`, which is to act on the selection.
void addRowMenu(QAbstractItemView* table, QWidget* area);

} // namespace rockyard
