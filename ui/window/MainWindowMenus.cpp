// The window's menus, and the palette that leads to all that they and the pages offer.
#include "core/launch/GpuChoice.h"
#include "core/recipes/RecipeLibrary.h"
#include "ui/containers/ContainersPage.h"
#include "ui/containers/RegistryDialog.h"
#include "ui/files/FilesDialog.h"
#include "ui/hosts/DiskDialog.h"
#include "ui/hosts/HostsPage.h"
#include "ui/launch/Launcher.h"
#include "ui/recipes/RecipesPage.h"
#include "ui/runs/NetworkDialog.h"
#include "ui/terminal/TerminalTabs.h"
#include "ui/widgets/Offers.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Palette.h"
#include "ui/window/SettingsDialog.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>

namespace rockyard {

void MainWindow::addMenus()
{
    addFileMenu();
    addToolsMenu();
    addViewMenu();
    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Rockyard"), this, &MainWindow::openAbout);
}

void MainWindow::openAbout()
{
    const Folders& folders = m_services.folders;
    auto* places = new QFormLayout;
    places->addRow(tr("Recipes and settings"), makeParagraph(folders.config, TextStyle::Muted));
    places->addRow(tr("Hosts and builds"), makeParagraph(folders.data, TextStyle::Muted));
    places->addRow(tr("Logs"), makeParagraph(folders.state, TextStyle::Muted));
    auto* dialog = new QDialog(this);
    QVBoxLayout* layout = startDialog(dialog, tr("Rockyard %1").arg(QApplication::applicationVersion()), 76);
    layout->addWidget(makeLabel(tr("Builds ROCm images on your GPU machines, and opens shells in them.")));
    layout->addLayout(places);
    addCloseButton(dialog);
    dialog->open();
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
    addHostAction(tr("Import from my ssh &configuration…"), {}, &HostsPage::importSshConfiguration);
    addHostAction(tr("&Import hosts from a file…"), Qt::CTRL | Qt::Key_I, &HostsPage::chooseFileToImport);
    addHostAction(tr("&Export hosts as CSV…"), Qt::CTRL | Qt::Key_E, &HostsPage::chooseFileToExport);
    file->addSeparator();
    const auto addRecipeAction = [&](const QString& title, const QKeySequence& keys, void (RecipeList::*action)()) {
        file->addAction(title, keys, this, [this, action] { showRecipes()->askList(action); });
    };
    addRecipeAction(tr("&New recipe"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, &RecipeList::startNew);
    addRecipeAction(tr("&Open a recipe file where it is…"), QKeySequence::Open, &RecipeList::chooseFileToOpen);
    addRecipeAction(tr("Import a &Dockerfile, dev container or recipe…"), {}, &RecipeList::chooseFileToImport);
    file->addAction(tr("Import a docker run &line…"), this, [this] { showRecipes()->importFrom({}); });
    file->addSeparator();
    file->addAction(tr("&Settings…"), Qt::CTRL | Qt::Key_Comma, this,
                    [this] { openDialog(new SettingsDialog(m_services, m_preferences, this)); });
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addToolsMenu()
{
    QMenu* tools = menuBar()->addMenu(tr("&Tools"));
    tools->addAction(tr("SSH &keys…"), this, [this] {
        showPage(HostsRow);
        m_hosts->showKeys();
    });
    tools->addAction(tr("Team &registry…"), this, [this] { openDialog(new RegistryDialog(m_services, this)); });
    tools->addAction(tr("&Pull an image…"), this, [this] { showContainers()->askForPull(); });
    tools->addAction(tr("Test the &network…"), this,
                     [this] { openDialog(new NetworkDialog(m_services, m_board, {}, this)); });
}

void MainWindow::addViewMenu()
{
    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (int row = 0; row < m_navigation->count(); ++row) {
        view->addAction(m_navigation->item(row)->text(), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + row), this,
                        [this, row] { showPage(row); });
    }
    view->addAction(tr("Images"), this, [this] { showContainers()->showImages(); });
    view->addAction(tr("Terminal"), Qt::CTRL | Qt::Key_6, this, [this] {
        if (QWidget* tab = m_terminals->currentWidget()) {
            tab->setFocus();
        }
    });
    QAction* palette = view->addAction(tr("&Find an action, host or recipe…"), this, &MainWindow::openPalette);
    palette->setObjectName("openPalette");
    // A terminal keeps Ctrl+K for its shell.
    palette->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_K});
    view->addAction(tr("&Refresh"), Qt::Key_F5, &m_board, &HostBoard::probeAll);
    view->addSeparator();
    addThemeChoices(view);
}

void MainWindow::addThemeChoices(QMenu* menu)
{
    auto* group = new QActionGroup(this);
    const std::initializer_list<std::pair<QString, QString>> themes{
        {"desktop", tr("The desktop's theme")}, {"light", tr("Light theme")}, {"dark", tr("Dark theme")}};
    for (const auto& [name, title] : themes) {
        QAction* action = menu->addAction(title, this, [this, chosen = name] { m_preferences.setThemeName(chosen); });
        action->setCheckable(true);
        group->addAction(action);
        connect(menu, &QMenu::aboutToShow, action,
                [this, action, own = name] { action->setChecked(m_preferences.themeName() == own); });
    }
}

std::vector<Palette::Entry> MainWindow::paletteEntriesOfHosts()
{
    std::vector<Palette::Entry> entries;
    for (const LaunchProfile& profile : m_launcher->profiles()) {
        entries.push_back({tr("Launch %1 on %2").arg(profileTitle(profile), profile.request.host), tr("Profile"),
                           [this, profile] { m_launcher->launch(profile); }});
    }
    std::vector<std::reference_wrapper<const HostBoard::Entry>> hosts(m_board.entries().begin(),
                                                                      m_board.entries().end());
    std::ranges::stable_partition(hosts, [selected = m_hosts->selectedHost()](const HostBoard::Entry& entry) {
        return entry.host.name == selected;
    });
    for (const HostBoard::Entry& entry : hosts) {
        const QString name = entry.host.name;
        const auto add = [&](const QString& title, const std::function<void()>& run) {
            entries.push_back({title.arg(name), tr("Host"), run});
        };
        add("%1", [this, name] {
            showPage(HostsRow);
            m_hosts->reveal(name);
        });
        if (entry.result.facts) {
            add(tr("Files on %1"), [this, name] { openDialog(new FilesDialog(m_services, name, {}, {}, this)); });
            add(tr("Host shell on %1"), [this, name] { m_terminals->openShell({ShellTarget::Kind::Host, name}); });
        }
        if (entry.isReady()) {
            add(tr("Build an image on %1…"), [this, name] { showRecipes()->chooseHosts({name}); });
            add(tr("Launch a container on %1…"),
                [this, name] { m_launcher->openSheet({{}, {.host = name, .options = {discreteGpus}}}); });
            add(tr("Run a job on %1…"), [this, name] { m_launcher->offerRun({name}); });
            add(tr("Free disk space on %1…"), [this, name] { openDialog(new DiskDialog(m_services, name, this)); });
        }
    }
    return entries;
}

// These need a row, so they lead to the list in which it is chosen.
std::vector<Palette::Entry> MainWindow::paletteEntriesOfOtherPages()
{
    std::vector<Palette::Entry> entries;
    const auto add = [&entries](const QString& page, const std::function<void()>& show, const QStringList& titles) {
        for (const QString& title : titles) {
            entries.push_back({title, tr("Choose in %1").arg(page), show});
        }
    };
    add(tr("Hosts"), [this] { showPage(HostsRow); }, {tr("Edit or tag a host"), tr("Reconnect"), tr("Remove a host")});
    add(tr("Recipes"), [this] { showPage(RecipesRow); },
        {tr("Add a component of your own…"), tr("Secrets…"), tr("Duplicate or delete a recipe"),
         tr("Export a recipe, a Dockerfile or a workflow")});
    add(tr("Builds"), [this] { showPage(BuildsRow); },
        {tr("Retry, rebuild, cancel or delete a build"), tr("Shell at the failure"),
         tr("Bisect to find what broke it…"), tr("Compare with another build…"), tr("Save the lock file…")});
    add(tr("Containers"), [this] { showContainers()->showContainerList(); },
        {tr("Start, stop, update or remove a container"), tr("Open a shell in a container"),
         tr("Show a container's log, processes or files")});
    add(tr("Images"), [this] { showContainers()->showImages(); },
        {tr("Copy to other hosts…"), tr("Push, compare or delete an image")});
    add(tr("Runs"), [this] { showPage(RunsRow); },
        {tr("Fetch outputs"), tr("Run again"), tr("Cancel or delete a run")});
    return entries;
}

void MainWindow::openPalette()
{
    auto* palette = new Palette(this);
    std::vector<Palette::Entry> entries = paletteEntriesOf(*menuBar());
    for (const auto& [area, kind] :
         {std::pair<QWidget*, QString>(m_pages->currentWidget(), tr("This page")), {m_terminals, tr("Terminal")}}) {
        std::vector<Offer> offers = area->isVisible() ? offersOf(area) : std::vector<Offer>();
        std::ranges::stable_sort(offers, {}, &Offer::isFromMenu); // What can be seen comes first.
        for (const Offer& offer : offers) {
            if (std::ranges::count(entries, offer.title, &Palette::Entry::title) == 0) {
                entries.push_back({offer.title, kind, offer.run});
            }
        }
    }
    if (m_terminals->count() > 0) {
        entries.push_back({tr("Close the terminal's tab"), tr("Terminal"), [this] { m_terminals->closeCurrentTab(); },
                           "Ctrl+Shift+W"});
    }
    for (int tab = 0; tab < m_terminals->count(); ++tab) {
        entries.push_back(
            {m_terminals->tabText(tab), tr("Terminal"), [this, shell = QPointer(m_terminals->widget(tab))] {
                 if (shell) {
                     m_terminals->setCurrentWidget(shell);
                     shell->setFocus();
                 }
             }});
    }
    palette->add(entries);
    palette->add(paletteEntriesOfHosts());
    std::vector<Palette::Entry> elsewhere = paletteEntriesOfOtherPages();
    std::erase_if(elsewhere, [&entries](const Palette::Entry& entry) {
        return std::ranges::count(entries, entry.title, &Palette::Entry::title) > 0;
    });
    palette->add(elsewhere);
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

} // namespace rockyard
