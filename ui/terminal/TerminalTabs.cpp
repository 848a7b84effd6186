#include "ui/terminal/TerminalTabs.h"

#include <QShortcut>
#include <QTabBar>
#include <QToolButton>

namespace rockyard {

TerminalTabs::TerminalTabs(Services& services, Preferences& preferences)
    : m_services(services), m_preferences(preferences), m_ports(new PortBoard(services, this)),
      m_keeper(new ShellKeeper(services, preferences, this))
{
    setObjectName("terminals");
    setMovable(true);
    setElideMode(Qt::ElideRight); // Tabs that scrolled would hide the start of a name.
    setMinimumHeight(180);
    hide();

    QPushButton* another =
        makeToolButton("anotherShell", {}, themedIcon("add"), tr("Another shell here (Ctrl+Shift+T)"));
    m_enlarge->setCheckable(true);
    QHBoxLayout* buttons = makeRow({m_tools, another, m_enlarge});
    buttons->setContentsMargins(8, 2, 8, 4);
    buttons->setSpacing(2);
    auto* corner = new QWidget;
    corner->setLayout(buttons);
    setCornerWidget(corner);

    connect(another, &QPushButton::clicked, this, [this] { openShell(tabAt(currentIndex())->twin()); });
    connect(m_enlarge, &QPushButton::toggled, this, &TerminalTabs::enlargedChanged);
    connect(this, &QTabWidget::currentChanged, this, &TerminalTabs::showCurrentTools);
    const auto step = [this](int by) { setCurrentIndex((currentIndex() + by + count()) % count()); };
    new QShortcut(Qt::CTRL | Qt::Key_Tab, this, [step] { step(1); }, Qt::WidgetWithChildrenShortcut);
    new QShortcut(Qt::CTRL | Qt::Key_PageDown, this, [step] { step(1); });
    new QShortcut(Qt::CTRL | Qt::Key_PageUp, this, [step] { step(-1); });
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_W, this, this, &TerminalTabs::closeCurrentTab);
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
    ShellTab* tab = addShellTab(target);
    tab->setFocus();
    tab->open();
}

void TerminalTabs::resumeShells()
{
    for (const auto& [target, shell] : m_keeper->earlierShells()) {
        addShellTab(target)->resume(shell);
    }
    setCurrentIndex(m_preferences.value("terminalTab", currentIndex()).toInt());
}

void TerminalTabs::catchUpWith(const QStringList& hosts)
{
    m_keeper->endClosedShellsOn(hosts);
    for (ShellTab* tab : findChildren<ShellTab*>()) {
        if (hosts.contains(tab->target().host)) {
            tab->hurry();
        }
    }
}

bool TerminalTabs::findProgramsAtRisk(const std::function<void(const QStringList&)>& done)
{
    std::vector<std::pair<QString, std::function<QStringList(const std::stop_token&)>>> questions;
    for (const ShellTab* tab : findChildren<ShellTab*>()) {
        if (const auto ask = tab->programsAtRisk()) {
            questions.emplace_back(tab->title(), ask);
        }
    }
    if (questions.empty() && !m_keeper->isEnding()) {
        return false;
    }
    QStringList unknown;
    for (const auto& [title, ask] : questions) {
        unknown << tr("%1: whatever runs there").arg(title);
    }
    // A host that is slow to answer must not hold up the question.
    auto* patience = new QTimer(this);
    const auto answer = [this, patience, done](const QStringList& lines) {
        m_search.cancel();
        patience->disconnect();
        patience->deleteLater();
        done(lines);
    };
    connect(patience, &QTimer::timeout, this, [answer, unknown] { answer(unknown); });
    patience->start(std::chrono::seconds(5));
    const auto search = [this, questions](const TaskContext& task) {
        QStringList lines;
        for (const QString& line : mapConcurrently(questions, [&](const auto& question) {
                 QStringList programs = question.second(task.stop());
                 programs.removeDuplicates();
                 return programs.isEmpty() ? QString() : question.first + ": " + programs.mid(0, 6).join(", ");
             })) {
            lines << line;
        }
        lines.removeAll({});
        // A tab that has just been closed gets its shell ended first.
        for (const auto isEnding = std::make_shared<std::atomic_bool>(true); *isEnding;
             sleepFor(std::chrono::milliseconds(20), task.stop())) {
            task.postAndWait([this, isEnding] { *isEnding = m_keeper->isEnding(); });
        }
        return lines;
    };
    m_search = startTask(this, search, answer, [answer, unknown](const Error&) { answer(unknown); });
    return true;
}

void TerminalTabs::closeCurrentTab()
{
    if (count() > 0) {
        closeShellTab(tabAt(currentIndex()));
    }
}

void TerminalTabs::closeShellTab(ShellTab* tab)
{
    tab->disconnect(m_keeper);
    m_keeper->end(tab->shell());
    tab->closeTunnels();
    tab->deleteLater();
}

ShellTab* TerminalTabs::addShellTab(const ShellTarget& target)
{
    auto* tab = new ShellTab(m_services, *m_ports, target);
    tab->view().setZoom(m_preferences.terminalZoom());
    m_tools->addWidget(tab->tools());
    addTab(tab, {});
    addCloseButton(tab);
    const auto tellOfChange = [this, host = target.host] { Q_EMIT containersChanged(host); };
    connect(tab, &ShellTab::opened, this, [this, tab] { showTitle(tab); });
    // Later, so that reading the containers doesn't slow the prompt.
    connect(tab, &ShellTab::opened, this, [this, tellOfChange] { QTimer::singleShot(500, this, tellOfChange); });
    connect(tab, &ShellTab::ended, this, tellOfChange);
    connect(tab, &ShellTab::shellNamed, m_keeper, [this, tab] { m_keeper->remember(tab->target(), tab->shell()); });
    connect(tab, &ShellTab::shellIsNotKept, m_keeper, [this, tab] { m_keeper->forget(tab->shell()); });
    connect(tab, &ShellTab::patchRequested, this, &TerminalTabs::patchRequested);
    connect(tab, &ShellTab::shellRequested, this, &TerminalTabs::openShell);
    connect(&tab->view(), &TerminalView::zoomChanged, &m_preferences, &Preferences::setTerminalZoom);
    connect(&m_preferences, &Preferences::terminalZoomChanged, &tab->view(), &TerminalView::setZoom);
    showTitle(tab);
    setCurrentWidget(tab);
    show();
    return tab;
}

void TerminalTabs::showTitle(ShellTab* tab)
{
    const auto isTaken = [&](const QString& title) {
        for (int other = 0; other < count(); ++other) {
            if (widget(other) != tab && tabText(other) == title) {
                return true;
            }
        }
        return false;
    };
    const QString plain = tab->title().replace('&', "&&");
    QString title = plain;
    for (int number = 2; isTaken(title); ++number) {
        title = QString("%1 (%2)").arg(plain).arg(number);
    }
    setTabText(indexOf(tab), title);
    setTabToolTip(indexOf(tab), plainToolTip(tab->title()));
}

void TerminalTabs::addCloseButton(ShellTab* tab)
{
    auto* close = new QToolButton;
    close->setObjectName("closeTab");
    close->setIcon(themedIcon("close", Tone::Muted));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Close this tab"));
    close->setStyleSheet("margin-bottom: 6px");
    close->setToolTip(
        tr("Close this tab and end its shell (Ctrl+Shift+W). A container keeps running, and a Slurm allocation ends."));
    tabBar()->setTabButton(indexOf(tab), QTabBar::RightSide, close);
    connect(close, &QToolButton::clicked, tab, [this, tab] { closeShellTab(tab); });
}

void TerminalTabs::showCurrentTools()
{
    if (const auto* tab = qobject_cast<ShellTab*>(currentWidget())) {
        m_tools->setCurrentWidget(tab->tools());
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
