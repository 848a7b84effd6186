#include "ui/window/MainWindow.h"

#include "core/recipes/RecipeLibrary.h"
#include "ui/builds/BuildsPage.h"
#include "ui/builds/DeliveryPanel.h"
#include "ui/containers/ContainersPage.h"
#include "ui/containers/RegistryDialog.h"
#include "ui/hosts/HostsPage.h"
#include "ui/recipes/RecipesPage.h"
#include "ui/terminal/TerminalTabs.h"
#include "ui/widgets/FormDialog.h"
#include "ui/window/Palette.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenuBar>
#include <QSplitter>
#include <QTimer>

namespace rockyard {
namespace {

enum PageRow { HostsRow, RecipesRow, BuildsRow, ContainersRow };

Theme themeNamed(const QString& name)
{
    if (name == "light" || name == "dark") {
        return name == "dark" ? Theme::Dark : Theme::Light;
    }
    return desktopTheme();
}

} // namespace

MainWindow::MainWindow(Services& services)
    : m_services(services), m_settings(services.folders.config + "/window.ini", QSettings::IniFormat),
      m_board(services), m_hosts(new HostsPage(services, m_board, m_settings)),
      m_terminals(new TerminalTabs(services, m_settings)), m_launcher(new Launcher(services, m_board, *m_terminals))
{
    setWindowTitle("Rockyard");
    QTimer::singleShot(200, this, [this] { setWindowIcon(applicationIcon()); }); // Drawing it can wait.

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

    addFileMenu();
    QMenu* view = menuBar()->addMenu(tr("&View"));
    addPage(tr("Hosts"), "hosts", view);
    addPage(tr("Recipes"), "recipes", view);
    addPage(tr("Builds"), "builds", view);
    addPage(tr("Containers"), "containers", view);
    view->addAction(tr("Terminal"), Qt::CTRL | Qt::Key_5, this, [this] {
        if (QWidget* tab = m_terminals->currentWidget()) {
            tab->setFocus();
        }
    });
    QAction* palette = view->addAction(tr("&Go to…"), this, &MainWindow::openPalette);
    palette->setObjectName("openPalette");
    // A terminal keeps Ctrl+K for its shell.
    palette->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_K});
    view->addAction(tr("&Refresh"), Qt::Key_F5, &m_board, &HostBoard::probeAll);
    view->addSeparator();
    addThemeMenu(view);
    addHelpMenu();

    m_pages->addWidget(m_hosts);
    connect(m_navigation, &QListWidget::currentRowChanged, this, [this](int row) {
        m_terminals->setEnlarged(false);
        m_pages->setCurrentWidget(pageAt(row));
    });
    connect(m_navigation, &QListWidget::itemClicked, this, [this] { m_terminals->setEnlarged(false); });
    connect(m_terminals, &TerminalTabs::enlargedChanged, m_pages, &QWidget::setHidden);
    connectHostsPage();
    // Last, since with a style sheet in force each widget is styled again whenever it gets a parent.
    applyTheme(themeNamed(m_settings.value("theme").toString()));
    showPage(HostsRow);
    m_pages->setMinimumHeight(fontMetrics().height() * 24);
    resize(1240, 780);
    restoreGeometry(m_settings.value("geometry").toByteArray());
    rememberDividers(this);
    m_board.reload();
    QTimer::singleShot(150, this, &MainWindow::watchRunningBuilds);
    connect(&m_board, &HostBoard::databaseChanged, this, &MainWindow::watchRunningBuilds);
    // Making the largest page on the click that shows it would be one long stall.
    QTimer::singleShot(1000, this, [this] { pageAt(RecipesRow); });
}

MainWindow::~MainWindow()
{
    finishAllTasks();
    // The pages refer to the board, so they go first.
    delete takeCentralWidget();
}

// The Builds page follows logs and tells the desktop when a build ends, so it must be there while one runs.
void MainWindow::watchRunningBuilds()
{
    if (!m_builds) {
        startTask(
            this, [&database = m_services.database](const TaskContext&) { return database.hasRunningJobs(); },
            [this](bool any) { pageAt(any ? BuildsRow : HostsRow); }, [](const Error&) {});
    }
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

void MainWindow::connectHostsPage()
{
    auto* launch = new LaunchButton(*m_launcher, "launchOnHost", false);
    m_hosts->addLaunchButton(launch);
    connect(m_hosts, &HostsPage::hostShown, launch, [launch](const QString& name) { launch->setSubject(name); });
    connect(m_hosts, &HostsPage::shellRequested, this,
            [this](const QString& name) { m_terminals->openShell({ShellTarget::Kind::Host, name}); });
    connect(m_hosts, &HostsPage::starterRequested, this,
            [this](const QString& name) { showBuilds()->startStarter(name); });
    connect(m_hosts, &HostsPage::recipesRequested, this,
            [this](const QStringList& names) { showRecipes()->chooseHosts(names); });
}

void MainWindow::addFileMenu()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    const auto addHostAction = [&](const QString& title, const QKeySequence& keys, void (HostsPage::*action)()) {
        return file->addAction(title, keys, this, [this, action] {
            showPage(HostsRow);
            (m_hosts->*action)();
        });
    };
    addHostAction(tr("Add &host…"), QKeySequence::New, &HostsPage::addHost);
    addHostAction(tr("&Import hosts…"), Qt::CTRL | Qt::Key_I, &HostsPage::chooseFileToImport);
    addHostAction(tr("&Export hosts as CSV…"), Qt::CTRL | Qt::Key_E, &HostsPage::chooseFileToExport);
    addHostAction(tr("SSH &keys…"), {}, &HostsPage::showKeys);
    file->addAction(tr("&Registry…"), this, [this] { (new RegistryDialog(m_services, this))->open(); });
    file->addSeparator();
    file->addAction(tr("&Open recipe…"), QKeySequence::Open, this, [this] { showRecipes()->chooseFileToOpen(); });
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addPage(const QString& title, const QString& icon, QMenu* menu)
{
    const int row = m_navigation->count();
    m_navigation->addItem(new QListWidgetItem(themedIcon(icon), title));
    menu->addAction(title, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + row), this, [this, row] { showPage(row); });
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

QWidget* MainWindow::makeRecipes()
{
    m_recipes = new RecipesPage(m_services, m_board, m_pages);
    m_pages->addWidget(m_recipes);
    rememberDividers(m_recipes);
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
    m_builds = new BuildsPage(m_services, m_board, *m_launcher, m_settings);
    m_pages->addWidget(m_builds);
    rememberDividers(m_builds);
    connect(m_builds, &BuildsPage::started, this, &MainWindow::showBuilds);
    connect(m_builds, &BuildsPage::recipesRequested, this, &MainWindow::showRecipes);
    connect(m_builds, &BuildsPage::editRequested, this, [this](const Job& job) { showRecipes()->editRecipeOf(job); });
    return m_builds;
}

QWidget* MainWindow::makeContainers()
{
    m_containers = new ContainersPage(m_services, m_board, *m_launcher);
    m_pages->addWidget(m_containers);
    rememberDividers(m_containers);
    connect(m_containers, &ContainersPage::recipeRequested, this,
            [this](const QString& host, const QString& image) { showRecipes()->startRecipeFrom(host, image); });
    return m_containers;
}

void MainWindow::addThemeMenu(QMenu* menu)
{
    auto* group = new QActionGroup(this);
    const std::initializer_list<std::pair<QString, QString>> themes{
        {"desktop", tr("The desktop's theme")}, {"light", tr("Light theme")}, {"dark", tr("Dark theme")}};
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

void MainWindow::addHelpMenu()
{
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Rockyard"), this, [this] {
        auto* dialog = new QDialog(this);
        QPushButton* close = makeButton("cancel", tr("Close"));
        QVBoxLayout* layout = startDialog(dialog, tr("Rockyard %1").arg(ROCKYARD_VERSION), 70);
        layout->addWidget(makeParagraph(tr("Builds ROCm images on your GPU machines, and opens shells in them.")));
        layout->addWidget(makeParagraph(tr("Your recipes are in %1, and the program's own log in %2.")
                                            .arg(m_services.folders.config, m_services.folders.state),
                                        TextStyle::Muted));
        layout->addLayout(makeRow({nullptr, close}));
        connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
        dialog->open();
    });
}

void MainWindow::openPalette()
{
    auto* palette = new Palette(this);
    std::vector<Palette::Entry> entries = paletteEntriesOf(*menuBar());
    for (const LaunchProfile& profile : m_launcher->profiles()) {
        entries.push_back({tr("Launch %1 on %2").arg(profile.name, profile.request.host), tr("Profile"),
                           [this, profile] { m_launcher->launch(profile); }});
    }
    for (const HostBoard::Entry& entry : m_board.entries()) {
        const QString name = entry.host.name;
        entries.push_back({name, tr("Host"), [this, name] {
                               showPage(HostsRow);
                               m_hosts->reveal(name);
                           }});
        if (entry.result.facts) {
            entries.push_back({tr("Shell on %1").arg(name), tr("Host"),
                               [this, name] { m_terminals->openShell({ShellTarget::Kind::Host, name}); }});
        }
    }
    palette->add(entries);
    palette->open();
    startTask(
        palette,
        [folders = m_services.folders](const TaskContext&) { return listRecipes(folders, Catalog::load(folders)); },
        [this, palette](const RecipeListing& listing) {
            std::vector<Palette::Entry> recipes;
            recipes.reserve(listing.recipes.size());
            for (const auto& recipe : listing.recipes) {
                recipes.push_back(
                    {recipe.first, tr("Recipe"), [this, name = recipe.first] { showRecipes()->chooseRecipe(name); }});
            }
            palette->add(recipes);
        },
        [](const Error&) {}); // The Recipes page tells of a catalogue that can't be read.
}

void MainWindow::rememberDividers(const QWidget* area)
{
    for (QSplitter* splitter : area->findChildren<QSplitter*>()) {
        const QString key = "dividers/" + splitter->objectName();
        splitter->restoreState(m_settings.value(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, splitter, key] { m_settings.setValue(key, splitter->saveState()); });
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const QStringList unsaved = m_recipes ? m_recipes->unsavedRecipes() : QStringList();
    const qsizetype shells = m_terminals->shellCount();
    const bool isDelivering = std::ranges::any_of(findChildren<DeliveryPanel*>(), &DeliveryPanel::isRunning);
    if (!m_mayQuit && (!unsaved.isEmpty() || shells > 0 || isDelivering)) {
        event->ignore();
        QStringList effects;
        QString question = shells == 1 ? tr("Quit and end the open shell?") : tr("Quit and end %1 shells?").arg(shells);
        if (isDelivering) {
            question = tr("Quit before every host has its image?");
            effects << tr("Images are copied only while Rockyard is open.");
        }
        if (!unsaved.isEmpty()) {
            showRecipes();
            question = tr("Quit without saving %1?").arg(unsaved.join(", "));
            effects << tr("Your edits will be lost.");
        }
        if (shells > 0) {
            effects << tr("Programs that run in your shells end with them.");
        }
        confirm(this, question, (effects << tr("Builds and containers keep running.")).join(' '), tr("Quit"), [this] {
            m_mayQuit = true;
            close();
        });
        return;
    }
    m_settings.setValue("geometry", saveGeometry());
}

} // namespace rockyard
