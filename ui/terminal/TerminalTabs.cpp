#include "ui/terminal/TerminalTabs.h"

#include <QShortcut>
#include <QTabBar>
#include <QToolButton>

namespace rockyard {

TerminalTabs::TerminalTabs(Services& services) : m_services(services)
{
    setObjectName("terminals");
    setMovable(true);
    setMinimumHeight(180);
    hide();
    const auto step = [this](int by) { setCurrentIndex((currentIndex() + by + count()) % count()); };
    new QShortcut(Qt::CTRL | Qt::Key_Tab, this, [step] { step(1); }, Qt::WidgetWithChildrenShortcut);
    new QShortcut(Qt::CTRL | Qt::Key_PageDown, this, [step] { step(1); });
    new QShortcut(Qt::CTRL | Qt::Key_PageUp, this, [step] { step(-1); });
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_W, this, [this] { currentWidget()->deleteLater(); });
}

void TerminalTabs::openShell(const ShellTarget& target)
{
    // A double click is one launch.
    for (ShellTab* starting : findChildren<ShellTab*>()) {
        if (starting->isLaunching(target)) {
            setCurrentWidget(starting);
            starting->setFocus();
            return;
        }
    }
    auto* tab = new ShellTab(m_services, target);
    const int index = addTab(tab, themedIcon("terminal"), tab->title());
    auto* close = new QToolButton;
    close->setObjectName("closeTab");
    close->setIcon(themedIcon("close", Tone::Muted));
    close->setAutoRaise(true);
    close->setStyleSheet("margin-bottom: 6px");
    close->setToolTip(tr("Close this shell. The container keeps running."));
    tabBar()->setTabButton(index, QTabBar::RightSide, close);
    connect(close, &QToolButton::clicked, tab, &QObject::deleteLater);
    connect(tab, &ShellTab::shellOpened, this, [this, tab] {
        setTabText(indexOf(tab), tab->title());
        Q_EMIT shellOpened();
    });
    setCurrentIndex(index);
    show();
    tab->setFocus();
    tab->open();
}

void TerminalTabs::tabRemoved(int /*index*/)
{
    setHidden(count() == 0);
}

} // namespace rockyard
