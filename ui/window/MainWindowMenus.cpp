// The window's menus, and the palette that leads to all that they and the pages offer.
#include "core/recipes/RecipeLibrary.h"
#include "ui/containers/RegistryDialog.h"
#include "ui/files/FilesDialog.h"
#include "ui/hosts/DiskDialog.h"
#include "ui/hosts/HostsPage.h"
#include "ui/launch/Launcher.h"
#include "ui/recipes/RecipesPage.h"
#include "ui/terminal/TerminalTabs.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Palette.h"
#include "ui/window/SettingsDialog.h"

#include <QActionGroup>
#include <QMenuBar>

namespace rockyard {

void MainWindow::addMenus()
{
    addFileMenu();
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
    QVBoxLayout* layout = startDialog(dialog, tr("Rockyard %1").arg(ROCKYARD_VERSION), 76);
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
    file->addAction(tr("&Open recipe…"), QKeySequence::Open, this, [this] { showRecipes()->chooseFileToOpen(); });
    file->addSeparator();
    addHostAction(tr("SSH &keys…"), {}, &HostsPage::showKeys);
    file->addAction(tr("&Registry…"), this, [this] { openDialog(new RegistryDialog(m_services, this)); });
    file->addAction(tr("&Settings…"), Qt::CTRL | Qt::Key_Comma, this,
                    [this] { openDialog(new SettingsDialog(m_services, m_preferences, this)); });
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addViewMenu()
{
    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (int row = 0; row < m_navigation->count(); ++row) {
        view->addAction(m_navigation->item(row)->text(),
                        Qt::CTRL | (row == RunsRow ? Qt::Key_6 : static_cast<Qt::Key>(Qt::Key_1 + row)), this,
                        [this, row] { showPage(row); });
    }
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

void MainWindow::openPalette()
{
    auto* palette = new Palette(this);
    std::vector<Palette::Entry> entries = paletteEntriesOf(*menuBar());
    for (const Palette::Entry& entry : paletteEntriesOfButtons(*m_pages, tr("This page"))) {
        if (std::ranges::count(entries, entry.title, &Palette::Entry::title) == 0) {
            entries.push_back(entry);
        }
    }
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
            entries.push_back({tr("Files on %1").arg(name), tr("Host"),
                               [this, name] { openDialog(new FilesDialog(m_services, name, {}, {}, this)); }});
            entries.push_back({tr("Shell on %1").arg(name), tr("Host"),
                               [this, name] { m_terminals->openShell({ShellTarget::Kind::Host, name}); }});
        }
        if (entry.isReady()) {
            entries.push_back({tr("Run on %1…").arg(name), tr("Host"), [this, name] { m_launcher->offerRun({name}); }});
            entries.push_back({tr("Free disk space on %1…").arg(name), tr("Host"),
                               [this, name] { openDialog(new DiskDialog(m_services, name, this)); }});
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

} // namespace rockyard
