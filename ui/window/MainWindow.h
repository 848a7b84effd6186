#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Preferences.h"
#include "ui/widgets/TabOrder.h"
#include "ui/window/Palette.h"

#include <QListWidget>
#include <QMainWindow>
#include <QStackedWidget>

namespace rockyard {

class BuildsPage;
class ContainersPage;
class HostsPage;
class JobBoard;
class Launcher;
class RecipesPage;
class RunsPage;
class TerminalTabs;

/// The sidebar, the pages and the terminals, and the wiring between them.
class MainWindow : public TabbedAsLaidOut<QMainWindow> {
    Q_OBJECT
public:
    explicit MainWindow(Services& services);
    /// Waits for the window's tasks, so that none outlives the services.
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    enum PageRow { HostsRow, RecipesRow, BuildsRow, ContainersRow, RunsRow };

    void watchRunningJobs();
    void connectHostsPage();
    void addNavigation();
    /// A page is made when it is first needed, so that the window opens quickly.
    QWidget* pageAt(int row);
    void showPage(int row);
    RecipesPage* showRecipes();
    BuildsPage* showBuilds();
    ContainersPage* showContainers();
    QWidget* makeRecipes();
    QWidget* makeBuilds();
    QWidget* makeContainers();
    RunsPage* runsPage();
    JobBoard& jobBoard();

    void addMenus();
    void addFileMenu();
    void addToolsMenu();
    void addViewMenu();
    void addThemeChoices(QMenu* menu);
    void openPalette();
    std::vector<Palette::Entry> paletteEntriesOfHosts();
    std::vector<Palette::Entry> paletteEntriesOfOtherPages();
    void openAbout();
    /// False if nothing would be lost. `programs` would end with their shells.
    bool askBeforeQuitting(const QStringList& programs);
    void quit();

    Services& m_services;
    Preferences m_preferences;
    HostBoard m_board;
    QListWidget* m_navigation = named("navigation", new QListWidget);
    QStackedWidget* m_pages = new QStackedWidget;
    HostsPage* m_hosts;
    RecipesPage* m_recipes = nullptr;
    BuildsPage* m_builds = nullptr;
    ContainersPage* m_containers = nullptr;
    RunsPage* m_runs = nullptr;
    JobBoard* m_jobs = nullptr;
    TerminalTabs* m_terminals;
    Launcher* m_launcher;
    bool m_isLookingBeforeQuit = false;
    bool m_mayQuit = false;
};

} // namespace rockyard
