#pragma once

#include "ui/hosts/HostBoard.h"

#include <QListWidget>
#include <QMainWindow>
#include <QSettings>
#include <QStackedWidget>

namespace rockyard {

class BuildsPage;
class ContainersPage;
class HostsPage;
class RecipesPage;
class TerminalTabs;

/// The sidebar, the pages and the terminals, and the wiring between them.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Services& services);
    /// Waits for the window's tasks, so that none outlives the services.
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeSidebar();
    void addPage(QWidget* page, const QString& title, const QString& icon, QMenu* menu);
    void showPage(QWidget* page);
    void addThemeMenu(QMenu* menu);
    void connectPages();

    QSettings m_settings;
    HostBoard m_board;
    QListWidget* m_navigation = new QListWidget;
    QStackedWidget* m_pages = new QStackedWidget;
    HostsPage* m_hosts;
    RecipesPage* m_recipes;
    BuildsPage* m_builds;
    ContainersPage* m_containers;
    TerminalTabs* m_terminals;
    bool m_discardEdits = false;
};

} // namespace rockyard
