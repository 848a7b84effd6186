#include "ui/window/MainWindow.h"

#include "ui/builds/BuildsPage.h"
#include "ui/containers/ContainersPage.h"
#include "ui/hosts/HostsPage.h"
#include "ui/recipes/RecipesPage.h"
#include "ui/terminal/TerminalTabs.h"
#include "ui/widgets/FormDialog.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenuBar>
#include <QSplitter>

namespace rockyard {
namespace {

Theme themeNamed(const QString& name)
{
    if (name == "light" || name == "dark") {
        return name == "dark" ? Theme::Dark : Theme::Light;
    }
    return desktopTheme();
}

} // namespace

MainWindow::MainWindow(Services& services)
    : m_settings(services.folders.config + "/window.ini", QSettings::IniFormat), m_board(services),
      m_hosts(new HostsPage(services, m_board)), m_recipes(new RecipesPage(services, m_board)),
      m_builds(new BuildsPage(services, m_board)), m_containers(new ContainersPage(services, m_board)),
      m_terminals(new TerminalTabs(services))
{
    applyTheme(themeNamed(m_settings.value("theme").toString()));
    setWindowTitle("Rockyard");
    setWindowIcon(applicationIcon());

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setObjectName("terminalDivider");
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_pages);
    splitter->addWidget(m_terminals);
    splitter->setSizes({440, 280});
    auto* content = new QWidget;
    content->setLayout(makeRow({makeSidebar(), splitter}));
    content->layout()->setSpacing(0);
    setCentralWidget(content);

    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("Add &host…"), QKeySequence::New, this, [this] {
        showPage(m_hosts);
        m_hosts->addHost();
    });
    file->addAction(tr("&Open recipe…"), QKeySequence::Open, this, [this] {
        showPage(m_recipes);
        m_recipes->chooseFileToOpen();
    });
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    QMenu* view = menuBar()->addMenu(tr("&View"));
    addPage(m_hosts, tr("Hosts"), "hosts", view);
    addPage(m_recipes, tr("Recipes"), "recipes", view);
    addPage(m_builds, tr("Builds"), "builds", view);
    addPage(m_containers, tr("Containers"), "containers", view);
    view->addAction(tr("Terminal"), Qt::CTRL | Qt::Key_5, this, [this] {
        if (QWidget* tab = m_terminals->currentWidget()) {
            tab->setFocus();
        }
    });
    view->addAction(tr("&Refresh"), Qt::Key_F5, &m_board, &HostBoard::probeAll);
    view->addSeparator();
    addThemeMenu(view);

    connectPages();
    showPage(m_hosts);
    resize(1240, 780);
    restoreGeometry(m_settings.value("geometry").toByteArray());
    m_board.reload();
}

MainWindow::~MainWindow()
{
    finishAllTasks();
    // The pages refer to the board, so they go first.
    delete takeCentralWidget();
}

QWidget* MainWindow::makeSidebar()
{
    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    sidebar->setFixedWidth(fontMetrics().averageCharWidth() * 14 + 76);
    m_navigation->setObjectName("navigation");
    m_navigation->setAccessibleName(tr("Pages"));
    m_navigation->setIconSize({20, 20});
    QHBoxLayout* brand =
        makeRow({new IconView(26, themedIcon("rockyard")), makeLabel("Rockyard", TextStyle::Heading), nullptr});
    brand->setContentsMargins(6, 0, 0, 0);
    auto* layout = new QVBoxLayout(sidebar);
    layout->setContentsMargins(10, 16, 10, 10);
    layout->setSpacing(14);
    layout->addLayout(brand);
    layout->addWidget(m_navigation);
    return sidebar;
}

void MainWindow::addPage(QWidget* page, const QString& title, const QString& icon, QMenu* menu)
{
    const int index = m_pages->addWidget(page);
    m_navigation->addItem(new QListWidgetItem(themedIcon(icon), title));
    menu->addAction(title, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index), this, [this, page] { showPage(page); });
}

void MainWindow::showPage(QWidget* page)
{
    m_navigation->setCurrentRow(m_pages->indexOf(page));
    page->setFocus();
}

void MainWindow::addThemeMenu(QMenu* menu)
{
    auto* group = new QActionGroup(this);
    const std::initializer_list<std::pair<QString, QString>> themes{
        {"desktop", tr("Follow the desktop")}, {"light", tr("Light")}, {"dark", tr("Dark")}};
    for (const auto& [name, title] : themes) {
        QAction* action = menu->addAction(title, this, [this, chosen = name] {
            m_settings.setValue("theme", chosen);
            applyTheme(themeNamed(chosen));
        });
        action->setObjectName("theme-" + name);
        action->setCheckable(true);
        action->setChecked(m_settings.value("theme", "desktop") == name);
        group->addAction(action);
    }
}

void MainWindow::connectPages()
{
    connect(m_navigation, &QListWidget::currentRowChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_hosts, &HostsPage::starterRequested, this, [this](const QString& hostName) {
        showPage(m_builds);
        m_builds->startStarter(hostName);
    });
    connect(m_hosts, &HostsPage::recipesRequested, this, [this](const QString& hostName) {
        showPage(m_recipes);
        m_recipes->chooseHost(hostName);
    });
    connect(m_recipes, &RecipesPage::buildRequested, this, [this](const BuildRequest& request) {
        showPage(m_builds);
        m_builds->startBuild(request);
    });
    connect(m_builds, &BuildsPage::recipesRequested, this, [this] { showPage(m_recipes); });
    connect(m_builds, &BuildsPage::editRequested, this, [this](const Job& job) {
        showPage(m_recipes);
        m_recipes->editRecipeOf(job);
    });
    connect(m_builds, &BuildsPage::shellRequested, m_terminals, &TerminalTabs::openShell);
    connect(m_containers, &ContainersPage::buildsRequested, this, [this] { showPage(m_builds); });
    connect(m_containers, &ContainersPage::shellRequested, m_terminals, &TerminalTabs::openShell);
    connect(m_terminals, &TerminalTabs::shellOpened, m_containers, &ContainersPage::refresh);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (const QStringList unsaved = m_recipes->unsavedRecipes(); !unsaved.isEmpty() && !m_discardEdits) {
        event->ignore();
        showPage(m_recipes);
        confirm(this, tr("Quit without saving %1?").arg(unsaved.join(", ")),
                tr("Your edits will be lost. Builds and containers keep running."), tr("Quit"), [this] {
                    m_discardEdits = true;
                    close();
                });
        return;
    }
    m_settings.setValue("geometry", saveGeometry());
}

} // namespace rockyard
