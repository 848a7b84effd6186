#include "ui/window/MainWindow.h"

#include "ui/builds/BuildsPage.h"
#include "ui/builds/DeliveryPanel.h"
#include "ui/containers/ContainersPage.h"
#include "ui/containers/Pulls.h"
#include "ui/files/FilesDialog.h"
#include "ui/hosts/HostsPage.h"
#include "ui/recipes/RecipesPage.h"
#include "ui/runs/FetchBanner.h"
#include "ui/runs/NetworkDialog.h"
#include "ui/runs/RunsPage.h"
#include "ui/terminal/TerminalTabs.h"
#include "ui/widgets/FormDialog.h"
#include "ui/window/FolderDrop.h"
#include "ui/window/ImportDrops.h"
#include "ui/window/Sidebar.h"

#include <QCloseEvent>
#include <QScreen>
#include <QTimer>

namespace rockyard {

MainWindow::MainWindow(Services& services)
    : m_services(services), m_preferences(services.folders.config), m_board(services),
      m_hosts(new HostsPage(services, m_board, m_preferences)), m_terminals(new TerminalTabs(services, m_preferences)),
      m_launcher(new Launcher(services, m_board, *m_terminals))
{
    setWindowTitle("Rockyard");
    QTimer::singleShot(200, this, [this] { setWindowIcon(applicationIcon()); }); // Drawing it can wait.

    QSplitter* splitter = makeSplitter("terminalDivider", Qt::Vertical, m_pages, m_terminals, {7000, 3000});
    splitter->setHandleWidth(1);
    auto* content = new QWidget;
    content->setLayout(makeRow({makeSidebar(m_navigation), splitter}));
    content->layout()->setSpacing(0);
    setCentralWidget(content);

    addNavigation();
    addMenus();
    takeImportDrops(this, [this](const ImportRequest& request) { showRecipes()->importFrom(request); });
    m_pages->addWidget(m_hosts);
    connect(m_terminals, &TerminalTabs::enlargedChanged, m_pages, &QWidget::setHidden);
    connect(m_terminals, &TerminalTabs::patchRequested, this,
            [this](const QString& id) { showBuilds()->keepPatch(id); });
    connectHostsPage();
    // Last, since with a style sheet in force each widget is styled again whenever it gets a parent.
    applyTheme(m_preferences.theme());
    showPage(std::clamp<int>(m_preferences.value("page").toInt(), HostsRow, RunsRow));
    m_pages->setMinimumHeight(fontMetrics().height() * 24);
    resize(QSize(1240, 780).boundedTo(screen()->availableSize() - QSize(20, 50))); // Less its frame.
    restoreGeometry(m_preferences.value("geometry").toByteArray());
    m_preferences.rememberLayout(this);
    connect(
        &m_board, &HostBoard::inventoryRead, this,
        [this] {
            m_hosts->select(m_preferences.value("host").toString());
            if (m_recipes) {
                m_recipes->suggestHost(m_hosts->selectedHost());
            }
        },
        Qt::SingleShotConnection);
    m_board.reload();
    m_terminals->resumeShells();
    connect(&m_board, &HostBoard::hostsAnswered, this, [this](QStringList names) {
        names.removeIf(
            [this](const QString& name) { return !m_board.find(name) || !m_board.find(name)->result.facts; });
        m_terminals->catchUpWith(names);
    });
    QTimer::singleShot(150, this, &MainWindow::watchRunningJobs);
    connect(&m_board, &HostBoard::databaseChanged, this, &MainWindow::watchRunningJobs);
    // Making the largest page on the click that shows it would be one long stall.
    QTimer::singleShot(1000, this, [this] { pageAt(RecipesRow); });
}

MainWindow::~MainWindow()
{
    finishAllTasks();
    // The pages refer to the board, so they go first.
    delete takeCentralWidget();
    delete m_jobs;
}

// The pages follow logs, carry on searches and tell the desktop when a job ends, so they must be there while one runs.
void MainWindow::watchRunningJobs()
{
    if (!m_builds || !m_runs) {
        startTask(
            this,
            [&services = m_services](const TaskContext&) {
                return services.database.hasRunningJobs() ||
                       std::ranges::count(listBisections(services.folders), Bisection::State::Running,
                                          &Bisection::state) > 0;
            },
            [this](bool any) {
                pageAt(any ? BuildsRow : HostsRow);
                pageAt(any ? RunsRow : HostsRow);
            },
            [](const Error&) {});
    }
}

void MainWindow::connectHostsPage()
{
    auto* launch = new LaunchButton(*m_launcher, "launchOnHost", false);
    m_hosts->addLaunchButton(launch);
    connect(m_hosts, &HostsPage::hostShown, launch, &LaunchButton::setHost);
    connect(m_launcher, &Launcher::launched, m_hosts, &HostsPage::noteLaunch);
    connect(m_hosts, &HostsPage::buildChosen, this, [this](const QString& id) { showBuilds()->select(id); });
    connect(m_hosts, &HostsPage::shellRequested, this,
            [this](const QString& name) { m_terminals->openShell({ShellTarget::Kind::Host, name}); });
    connect(m_hosts, &HostsPage::filesRequested, this,
            [this](const QString& name) { openDialog(new FilesDialog(m_services, name, {}, {}, this)); });
    new FolderDrop(this, [this](const QString& folder) {
        const QString host = m_hosts->selectedHost();
        m_launcher->openSheet(
            {.request = {.host = host.isEmpty() ? localHostName : host, .options = {.sync = folder}}});
    });
    connect(m_launcher, &Launcher::runRequested, this,
            [this](const LaunchProfile& start) { runsPage()->openSheet({start.request}, start.unsavedVariables); });
    connect(m_hosts, &HostsPage::runRequested, this, [this](const QStringList& names) {
        runsPage()->openSheet({{.host = names.front(), .options = {usualRunGpus}}, names.mid(1)});
    });
    connect(m_hosts, &HostsPage::networkTestRequested, this,
            [this](const QStringList& names) { openDialog(new NetworkDialog(m_services, m_board, names, this)); });
    connect(m_hosts, &HostsPage::starterRequested, this, [this](const QString& name, Banner* notice) {
        pageAt(BuildsRow);
        m_builds->startStarter(name, notice);
    });
    connect(m_hosts, &HostsPage::recipesRequested, this,
            [this](const QStringList& names) { showRecipes()->chooseHosts(names); });
}

void MainWindow::addNavigation()
{
    m_navigation->setAccessibleName(tr("Pages"));
    const std::initializer_list<std::pair<QString, QString>> pages{{tr("Hosts"), "hosts"},
                                                                   {tr("Recipes"), "recipes"},
                                                                   {tr("Builds"), "builds"},
                                                                   {tr("Containers"), "containers"},
                                                                   {tr("Runs"), "runs"}};
    for (const auto& [title, icon] : pages) {
        m_navigation->addItem(new QListWidgetItem(themedIcon(icon), title));
    }
    connect(m_navigation, &QListWidget::currentRowChanged, this, [this](int row) {
        m_terminals->setEnlarged(false);
        QWidget* page = pageAt(row);
        if (row == RecipesRow) {
            m_recipes->suggestHost(m_hosts->selectedHost());
        }
        m_pages->setCurrentWidget(page);
    });
    connect(m_navigation, &QListWidget::itemClicked, this, [this] { m_terminals->setEnlarged(false); });
}

QWidget* MainWindow::pageAt(int row)
{
    switch (row) {
    case RecipesRow:
        return m_recipes ? m_recipes : makeRecipes();
    case BuildsRow:
        return m_builds ? m_builds : makeBuilds();
    case ContainersRow:
        return m_containers ? m_containers : makeContainers();
    case RunsRow:
        return runsPage();
    default:
        return m_hosts;
    }
}

void MainWindow::showPage(int row)
{
    m_terminals->setEnlarged(false);
    m_navigation->setCurrentRow(row);
    pageAt(row)->setFocus();
}

RecipesPage* MainWindow::showRecipes()
{
    showPage(RecipesRow);
    return m_recipes;
}

BuildsPage* MainWindow::showBuilds()
{
    showPage(BuildsRow);
    return m_builds;
}

ContainersPage* MainWindow::showContainers()
{
    showPage(ContainersRow);
    return m_containers;
}

QWidget* MainWindow::makeRecipes()
{
    m_recipes = new RecipesPage(m_services, m_board, m_preferences, m_pages);
    m_pages->addWidget(m_recipes);
    m_preferences.rememberLayout(m_recipes);
    connect(m_recipes, &RecipesPage::buildRequested, this, [this](const BuildRequest& request, Banner* notice) {
        pageAt(BuildsRow);
        m_builds->startBuild(request, notice);
    });
    connect(m_recipes, &RecipesPage::fleetBuildRequested, this,
            [this](const BuildRequest& request, const QStringList& hosts) {
                showBuilds()->startFleetBuild(request, hosts);
            });
    return m_recipes;
}

QWidget* MainWindow::makeBuilds()
{
    m_builds = new BuildsPage(m_services, m_board, jobBoard(), *m_launcher, m_preferences);
    m_pages->addWidget(m_builds);
    m_preferences.rememberLayout(m_builds);
    connect(m_builds, &BuildsPage::started, this, &MainWindow::showBuilds);
    connect(m_builds, &BuildsPage::recipesRequested, this, &MainWindow::showRecipes);
    connect(m_builds, &BuildsPage::editRequested, this, [this](const Job& job) { showRecipes()->editRecipeOf(job); });
    connect(m_builds, &BuildsPage::recipeSaved, this, [this](const QString& path) {
        pageAt(RecipesRow);
        m_recipes->noteSaved(path);
    });
    connect(m_builds, &BuildsPage::runChosen, this, [this](const Job& job) {
        showPage(RunsRow);
        m_runs->reveal(job);
    });
    return m_builds;
}

QWidget* MainWindow::makeContainers()
{
    m_containers = new ContainersPage(m_services, m_board, *m_launcher);
    m_pages->addWidget(m_containers);
    m_preferences.rememberLayout(m_containers);
    connect(m_containers, &ContainersPage::recipeRequested, this,
            [this](const QString& host, const QString& image) { showRecipes()->startRecipeFrom(host, image); });
    return m_containers;
}

RunsPage* MainWindow::runsPage()
{
    if (!m_runs) {
        m_runs = new RunsPage(m_services, m_board, jobBoard(), *m_terminals, m_preferences);
        m_pages->addWidget(m_runs);
        m_preferences.rememberLayout(m_runs);
        connect(m_runs, &RunsPage::submitted, this, [this] { showPage(RunsRow); });
        connect(m_runs, &RunsPage::newRunRequested, this,
                [this](const QString& name) { m_launcher->offerRun({name}); });
    }
    return m_runs;
}

JobBoard& MainWindow::jobBoard()
{
    m_jobs = m_jobs ? m_jobs : new JobBoard(m_services, m_board, this);
    return *m_jobs;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const auto goOn = [this](const QStringList& programs) {
        m_isLookingBeforeQuit = false;
        if (!askBeforeQuitting(programs)) {
            quit();
        }
    };
    if (!m_mayQuit) {
        m_isLookingBeforeQuit = m_isLookingBeforeQuit || m_terminals->findProgramsAtRisk(goOn);
        if (m_isLookingBeforeQuit || askBeforeQuitting({})) {
            event->ignore();
            return;
        }
    }
    m_preferences.setValue("geometry", saveGeometry());
    m_preferences.setValue("page", m_navigation->currentRow());
    m_preferences.setValue("terminalTab", m_terminals->currentIndex());
    m_preferences.setValue("host", m_hosts->selectedHost());
}

void MainWindow::quit()
{
    m_mayQuit = true;
    close();
}

bool MainWindow::askBeforeQuitting(const QStringList& programs)
{
    QString question;
    QStringList effects;
    if (!programs.isEmpty()) {
        question = tr("Quit and end what runs in your shells?");
        effects
            << tr("A shell outlasts Rockyard only where its host has tmux and lets it run. These would end:\n• %1\n")
                   .arg(programs.join("\n• "));
    }
    if (std::ranges::any_of(findChildren<DeliveryPanel*>(), &DeliveryPanel::isRunning) ||
        std::ranges::any_of(findChildren<TransferBanner*>(), &TransferBanner::isRunning)) {
        question = tr("Quit before every image has arrived?");
        effects << tr("Images are copied, pulled and pushed only while Rockyard is open.");
    }
    if (std::ranges::any_of(findChildren<FetchBanner*>(), &FetchBanner::isRunning)) {
        question = tr("Quit before the outputs have arrived?");
        effects << tr("The next fetch goes on where this one stops.");
    }
    if (m_builds && m_builds->isStartingBuild()) {
        question = tr("Quit before your build has started?");
        effects << tr("A build that is still being prepared is dropped.");
    }
    if (m_runs && m_runs->isSubmitting()) {
        question = tr("Quit before your run has been submitted?");
        effects << tr("A run that is still on its way to its host is dropped.");
    }
    const QStringList unsaved = m_recipes ? m_recipes->unsavedRecipes() : QStringList();
    if (!unsaved.isEmpty()) {
        showRecipes();
        question = tr("Save %1 before quitting?").arg(unsaved.join(", "));
        effects << tr("Edits that you don't save will be lost.");
    }
    effects << tr("Builds and runs that are on their hosts keep running.");
    const QString text = effects.join('\n');
    if (!unsaved.isEmpty()) {
        confirmOrSave(
            this, question, text, tr("Quit without saving"), [this] { quit(); },
            [this] { m_recipes->saveAll([this] { quit(); }); });
    } else if (!question.isEmpty()) {
        confirm(this, question, text, tr("Quit"), [this] { quit(); });
    }
    return !question.isEmpty();
}

} // namespace rockyard
