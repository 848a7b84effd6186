#pragma once

#include <QWidget>

namespace rockyard {

/// The controls of `window` that Tab reaches now, in the order in which they are read.
QList<QWidget*> tabStopsOf(QWidget* window);
/// False if there is no control to go to.
bool focusNextTabStop(QWidget* window, bool forward);

/// A window in which Tab follows the layout. Qt follows the order of making, which pages and forms that grow upset.
template <class Window>
class TabbedAsLaidOut : public Window {
public:
    using Window::Window;

protected:
    bool focusNextPrevChild(bool next) override { return focusNextTabStop(this, next); }
};

} // namespace rockyard
