#include "ui/terminal/TerminalTabs.h"

#include <QShortcut>
#include <QTabBar>
#include <QToolButton>

namespace rockyard {

TerminalTabs::TerminalTabs(Services& services, Preferences& preferences)
    : m_services(services), m_preferences(preferences), m_ports(new PortBoard(services, this))
{
    setObjectName("terminals");
    setMovable(true);
    setElideMode(Qt::ElideLeft); // Containers of one image differ at their names' ends.
    setMinimumHeight(180);
    hide();

    QPushButton* another =
        makeToolButton("anotherShell", {}, themedIcon("add"), tr("Another shell here (Ctrl+Shift+T)"));
    m_enlarge->setCheckable(true);
    m_corner->addWidget(another);
    m_corner->addWidget(m_enlarge);
    m_corner->setContentsMargins(16, 2, 8, 8);
    m_corner->setSpacing(2);
    auto* corner = new QWidget;
    corner->setLayout(m_corner);
    setCornerWidget(corner);

    connect(another, &QPushButton::clicked, this, [this] { openShell(tabAt(currentIndex())->twin()); });
    connect(m_enlarge, &QPushButton::toggled, this, &TerminalTabs::enlargedChanged);
    connect(this, &QTabWidget::currentChanged, this, &TerminalTabs::showCurrentTools);
    const auto step = [this](int by) { setCurrentIndex((currentIndex() + by + count()) % count()); };
    new QShortcut(Qt::CTRL | Qt::Key_Tab, this, [step] { step(1); }, Qt::WidgetWithChildrenShortcut);
    new QShortcut(Qt::CTRL | Qt::Key_PageDown, this, [step] { step(1); });
    new QShortcut(Qt::CTRL | Qt::Key_PageUp, this, [step] { step(-1); });
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_W, this, [this] { currentWidget()->deleteLater(); });
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_T, this, another, &QPushButton::click);
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_M, this, m_enlarge, &QPushButton::click);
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
    auto* tab = new ShellTab(m_services, *m_ports, target);
    tab->view().setZoom(m_preferences.terminalZoom());
    m_corner->insertWidget(0, tab->tools());
    addTab(tab, themedIcon(target.kind == ShellTarget::Kind::Host ? "hosts" : "terminal"), {});
    addCloseButton(tab);
    const auto showTitle = [this, tab] {
        setTabText(indexOf(tab), tab->title().replace('&', "&&"));
        setTabToolTip(indexOf(tab), plainToolTip(tab->title()));
    };
    const auto tellOfChange = [this, host = target.host] { Q_EMIT containersChanged(host); };
    connect(tab, &ShellTab::opened, this, showTitle);
    // Later, so that reading the containers doesn't slow the prompt.
    connect(tab, &ShellTab::opened, this, [this, tellOfChange] { QTimer::singleShot(500, this, tellOfChange); });
    connect(tab, &ShellTab::ended, this, tellOfChange);
    connect(tab, &ShellTab::shellRequested, this, &TerminalTabs::openShell);
    connect(&tab->view(), &TerminalView::zoomChanged, &m_preferences, &Preferences::setTerminalZoom);
    connect(&m_preferences, &Preferences::terminalZoomChanged, &tab->view(), &TerminalView::setZoom);
    showTitle();
    setCurrentWidget(tab);
    show();
    tab->setFocus();
    tab->open();
}

void TerminalTabs::addCloseButton(ShellTab* tab)
{
    auto* close = new QToolButton;
    close->setObjectName("closeTab");
    close->setIcon(themedIcon("close", Tone::Muted));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Close this tab"));
    close->setStyleSheet("margin-bottom: 6px");
    close->setToolTip(tr("Close this tab (Ctrl+Shift+W). A container keeps running, and a Slurm allocation ends."));
    tabBar()->setTabButton(indexOf(tab), QTabBar::RightSide, close);
    connect(close, &QToolButton::clicked, tab, &QObject::deleteLater);
}

void TerminalTabs::showCurrentTools()
{
    for (const ShellTab* tab : findChildren<ShellTab*>()) {
        tab->tools()->setVisible(tab == currentWidget());
    }
}

void TerminalTabs::tabRemoved(int /*index*/)
{
    if (count() == 0) {
        setEnlarged(false);
        hide();
    }
}

} // namespace rockyard
