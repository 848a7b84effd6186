#include "ui/terminal/TerminalTabs.h"

#include <QTabBar>
#include <QToolButton>

namespace rockyard {

TerminalTabs::TerminalTabs(Services& services) : m_services(services)
{
    setObjectName("terminals");
    setMovable(true);
    setMinimumHeight(180);
    hide();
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
