#pragma once

#include <QWidget>

namespace rockyard {

/// Chains the visible controls of `window` in the order in which they are read.
void orderTabsAsLaidOut(QWidget* window);

/// A window in which Tab follows the layout. Qt's own order is that of making, which pages and forms that grow upset.
template <class Window>
class TabbedAsLaidOut : public Window {
public:
    using Window::Window;

protected:
    bool focusNextPrevChild(bool next) override
    {
        orderTabsAsLaidOut(this);
        return Window::focusNextPrevChild(next);
    }
};

} // namespace rockyard
