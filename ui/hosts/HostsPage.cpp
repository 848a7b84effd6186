#include "ui/hosts/HostsPage.h"

#include "core/backends/Scheduler.h"
#include "core/inventory/HostSheet.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/SshAliases.h"
#include "ui/hosts/DiskDialog.h"
#include "ui/hosts/HostDialog.h"
#include "ui/hosts/ImportDialog.h"
#include "ui/hosts/KeyDialogs.h"
#include "ui/hosts/KeysDialog.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/Offers.h"
#include "ui/widgets/Toasts.h"

#include <QShortcut>
#include <QTimer>

namespace rockyard {

HostsPage::HostsPage(Services& services, HostBoard& board, Preferences& preferences)
    : m_services(services), m_board(board), m_preferences(preferences),
      m_nextStep(new NextStep(services, board, preferences)), m_details(new HostDetails(services, board))
{
    QPushButton* refresh = onClick(makeButton("refreshHosts", tr("Refresh"), "refresh"), &board, &HostBoard::probeAll);
    QPushButton* keys = onClick(makeButton("showKeys", tr("SSH keys…"), "key"), this, &HostsPage::showKeys);
    QPushButton* import = makeButton("importHosts", tr("Import, export…"));
    QPushButton* add = onClick(makeButton("addHost", tr("Add host…"), "add"), this, &HostsPage::addHost);
    m_live->setToolTip(tr("Update the GPUs' load, memory and processes every few seconds"));
    m_live->setChecked(preferences.readsLiveUse());
    m_notice->allowDismissing();
    m_table->allowSorting();
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);

    QVBoxLayout* page = startPage(this, tr("Hosts"), {m_search, m_live, refresh, keys, import, add});
    auto* list = new QWidget;
    m_offer->keepLow();
    makeColumn(list, {{m_table, 1}, m_offer});
    page->addWidget(makeSplitter("hostDivider", Qt::Vertical, list, makeSelectionArea(), {4400, 5600}), 1);
    floatOver(this, m_notice);
    setFocusProxy(m_table);

    QMenu* files = attachMenu(import, "importMenu");
    files->addAction(tr("Import from my ssh configuration…"), this, &HostsPage::importSshConfiguration);
    files->addAction(tr("Import from Ansible, CSV or a list…"), this, &HostsPage::chooseFileToImport);
    files->addSeparator();
    files->addAction(tr("Export as CSV…"), this, &HostsPage::chooseFileToExport);
    connect(&board, &HostBoard::inventoryRead, this, &HostsPage::offerFirstSteps, Qt::SingleShotConnection);
    connect(&board, &HostBoard::inventoryRead, this, [this] {
        m_offer->setHidden(m_offer->isHidden() || m_board.entries().size() > 1);
        showRows();
    });
    connectActions();
    if (const std::optional<Error> notice = services.database.damageNotice()) {
        m_notice->showError(*notice);
    }
}

QWidget* HostsPage::makeSelectionArea()
{
    m_testNetwork->hide();
    m_runOnAll->hide();
    m_shell->setToolTip(tr("Open a shell on the host itself, outside any container"));
    m_chooseRecipe->setToolTip(tr("Choose a recipe, and build it into an image on this host"));
    QMenu* more = attachMenu(m_more, "hostMenu");
    m_disk = more->addAction(tr("Free disk space…"), this,
                             [this] { openDialog(new DiskDialog(m_services, selectedHost(), this)); });
    m_reconnect = more->addAction(tr("Reconnect"), this, [this] { m_board.reconnect(m_table->selectedKeys()); });
    more->addSeparator();
    m_remove = markDangerous(more->addAction(tr("Remove from the list"), this, &HostsPage::removeSelected));
    auto* scrolled = new QWidget;
    makeColumn(scrolled, {m_summary, m_note, m_details})->addStretch();
    m_details->addBelowFindings(m_nextStep);
    QWidget* header = makeHeader(
        m_name, {m_more, m_edit, m_files, m_shell, m_testNetwork, m_chooseRecipe, m_runOnAll, m_launchPlace});
    addRowMenu(m_table, header);
    makeColumn(m_selected, {header, {makeScrolling(scrolled), 1}}, QMargins(0, 4, 0, 0))->setSpacing(4);
    return m_selected;
}

void HostsPage::connectActions()
{
    connect(&m_board, &HostBoard::changed, this, &HostsPage::showRows);
    connect(&m_board, &HostBoard::inventoryFailed, m_notice, &Banner::showError);
    connect(m_search, &QLineEdit::textChanged, this, &HostsPage::showRows);
    connect(m_search, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_table, &RowTable::selectedKeyChanged, this, &HostsPage::showSelected);
    connect(m_table, &RowTable::doubleClicked, this, &HostsPage::editSelected);
    connect(m_edit, &QPushButton::clicked, this, &HostsPage::editSelected);
    connect(m_details, &HostDetails::loggedIn, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_details, &HostDetails::keyInstallRequested, this, &HostsPage::installKey);
    connect(m_chooseRecipe, &QPushButton::clicked, this, [this] { Q_EMIT recipesRequested(m_table->selectedKeys()); });
    connect(m_runOnAll, &QPushButton::clicked, this, [this] { Q_EMIT runRequested(m_table->selectedKeys()); });
    connect(m_testNetwork, &QPushButton::clicked, this,
            [this] { Q_EMIT networkTestRequested(m_table->selectedKeys()); });
    connect(m_files, &QPushButton::clicked, this, [this] { Q_EMIT filesRequested(selectedHost()); });
    connect(m_shell, &QPushButton::clicked, this, [this] { Q_EMIT shellRequested(selectedHost()); });
    connect(m_nextStep, &NextStep::starterRequested, this,
            [this] { Q_EMIT starterRequested(selectedHost(), m_notice); });
    connect(m_nextStep, &NextStep::buildRequested, this, &HostsPage::buildChosen);
    connect(m_nextStep, &NextStep::changed, this, &HostsPage::showSelected);
    connect(m_live, &QCheckBox::toggled, &m_preferences, &Preferences::setReadsLiveUse);
    connect(&m_preferences, &Preferences::liveUseChanged, this, [this](bool on) {
        m_live->setChecked(on);
        showSelected();
    });
    new QShortcut(Qt::Key_Down, m_search, m_table, qOverload<>(&QWidget::setFocus), Qt::WidgetShortcut);
    new QShortcut(Qt::Key_Return, m_table, m_details, &HostDetails::focusQuestion, Qt::WidgetShortcut);
    new QShortcut(QKeySequence::Delete, m_table, this, &HostsPage::removeSelected, Qt::WidgetShortcut);
    new QShortcut(Qt::Key_F2, m_table, this, &HostsPage::editSelected, Qt::WidgetShortcut);
    new QShortcut(QKeySequence::Undo, this, this, &HostsPage::undoRemoval, Qt::WidgetWithChildrenShortcut);
}

// These also come when the window is minimised and restored.
void HostsPage::showEvent(QShowEvent* /*event*/)
{
    m_onScreen = true;
    showRows();
}

void HostsPage::hideEvent(QHideEvent* /*event*/)
{
    m_onScreen = false;
    setPolling();
}

void HostsPage::setPolling()
{
    const auto pace = m_onScreen ? HostBoard::Polling::Fast : HostBoard::Polling::Slow;
    m_board.setPolling(m_live->isChecked() ? pace : HostBoard::Polling::Off, selectedHost());
}

void HostsPage::showRows()
{
    if (m_onScreen) {
        m_table->setRows(m_rows.matching(m_board, m_search->text()));
        showSelected();
    }
}

void HostsPage::showActions(const QStringList& names, const HostBoard::Entry* entry)
{
    const bool hasRemote = !names.isEmpty() && names != QStringList{localHostName};
    const bool isReady = entry && entry->isReady();
    m_more->setVisible(!names.isEmpty());
    m_reconnect->setVisible(hasRemote);
    m_remove->setVisible(hasRemote);
    m_disk->setEnabled(isReady);
    m_edit->setVisible(!names.isEmpty());
    m_edit->setText(entry ? tr("Edit…") : tr("Tag…"));
    m_chooseRecipe->setVisible(!names.isEmpty());
    m_chooseRecipe->setEnabled(!entry || isReady);
    const bool canTeamUp = std::ranges::all_of(names, [this](const QString& name) {
        return m_board.find(name) && !schedulerOf(m_board.find(name)->host).allocates();
    });
    for (QWidget* forSeveral : {m_testNetwork, m_runOnAll}) {
        forSeveral->setVisible(names.size() > 1);
        forSeveral->setEnabled(canTeamUp);
    }
    for (QWidget* forOne : {m_files, m_shell}) {
        forOne->setVisible(entry != nullptr);
        forOne->setEnabled(entry && entry->result.facts);
    }
    m_launchPlace->setVisible(entry != nullptr);
    m_launchPlace->setEnabled(isReady);
    // While the page asks where the GPUs are, it does not also suggest building on this computer.
    m_nextStep->showHost(isReady && m_offer->isHidden() ? entry->host.name : QString());
    if (entry) {
        Q_EMIT hostShown(entry->host.name, m_nextStep->latestImage());
    }
}

void HostsPage::showSelected()
{
    setPolling();
    const QStringList names = m_table->selectedKeys();
    const HostBoard::Entry* entry = names.size() == 1 ? m_board.find(names.front()) : nullptr;
    showActions(names, entry);
    m_details->setVisible(entry != nullptr);
    if (!entry) {
        m_name->setText(names.isEmpty() ? tr("No host matches") : tr("%1 hosts").arg(names.size()));
        m_summary->setText(
            names.isEmpty() ? tr("Search for a name, an address, a tag, a GPU, an engine, a state or a word of a note.")
                            : names.mid(0, 50).join(", ") + (names.size() > 50 ? ", …" : ""));
        m_note->hide();
        return;
    }
    const Host& host = entry->host;
    const QString& account = entry->result.login.account;
    QStringList summary{account.isEmpty() ? formatDestination(host) : account};
    if (host.isLocal()) {
        summary = QStringList{tr("This computer")};
    }
    if (const auto& facts = entry->result.facts) {
        summary << facts->systemSummary();
        if (!m_live->isChecked() && !facts->gpus.empty()) {
            summary << tr("GPU use as of %1").arg(entry->result.use.readAt.toLocalTime().toString("HH:mm"));
        }
    }
    if (host.reservedUntil.isValid()) {
        summary << tr("Reserved until %1").arg(formatReservationEnd(host.reservedUntil));
    }
    m_name->setText(host.name);
    m_summary->setText(joinFacts(summary));
    setOptionalText(m_note, host.note);
    m_details->showHost(*entry);
}

void HostsPage::addLaunchButton(QWidget* button)
{
    m_launchPlace->setLayout(makeRow({button}));
}

void HostsPage::offerFirstSteps()
{
    if (m_board.entries().size() > 1 || m_preferences.value("sshConfigOffered").toBool()) {
        return;
    }
    const auto offer = [this](std::size_t count) {
        const QString found = count == 1 ? tr("Your ssh configuration names a host.")
                                         : tr("Your ssh configuration names %1 hosts.").arg(count);
        m_offer->showMessage(Tone::Info, tr("Where are your GPUs?"),
                             count == 0 ? tr("Add a machine that you reach with ssh. It needs only Docker or Podman.")
                                        : found);
        QPushButton* add = (count == 0 ? makePrimaryButton : makeButton)("addFirstHost", tr("Add host…"), {});
        QPushButton* decline = makeButton("useThisComputer", tr("Use this computer"));
        showSelected();
        connect(add, &QPushButton::clicked, this, &HostsPage::addHost);
        connect(decline, &QPushButton::clicked, this, [this] {
            m_preferences.setValue("sshConfigOffered", true);
            m_offer->hide();
            showSelected();
            m_table->setFocus();
        });
        if (count == 0) {
            m_offer->addControls({add, decline});
            return;
        }
        QPushButton* accept = makePrimaryButton("importSshConfig", tr("Choose which to import…"));
        connect(accept, &QPushButton::clicked, this, &HostsPage::importSshConfiguration);
        m_offer->addControls({accept, add, decline});
    };
    startTask(
        this, [](const TaskContext&) { return SshAliases::read(sshConfigPath()).aliases.size(); }, offer,
        [offer](const Error&) { offer(0); });
}

void HostsPage::importSshConfiguration()
{
    import(sshConfigPath());
}

void HostsPage::chooseFileToImport()
{
    chooseFile(this, tr("Import an ssh configuration, an Ansible inventory, a CSV file or a list"),
               QFileDialog::AcceptOpen, QDir::homePath(), [this](const QString& path) { import(path); });
}

void HostsPage::import(const QString& path)
{
    auto* dialog = openDialog(new ImportDialog(m_services, path, this));
    connect(dialog, &ImportDialog::imported, this, [this](const QString& summary, const QString& firstName) {
        m_notice->showMessage(Tone::Good, summary);
        QTimer::singleShot(std::chrono::seconds(15), m_notice, [notice = m_notice, said = m_notice->text()] {
            notice->setHidden(notice->isHidden() || notice->text() == said);
        });
        reveal(firstName);
    });
}

void HostsPage::chooseFileToExport()
{
    chooseFile(this, tr("Export the hosts"), QFileDialog::AcceptSave, "hosts.csv", [this](const QString& path) {
        startTask(
            this,
            [&database = m_services.database, path](const TaskContext&) {
                writeFile(path, writeHostSheet(database.hosts()));
            },
            [this, path] { m_notice->showMessage(Tone::Good, tr("Saved as %1.").arg(path)); },
            m_notice->errorHandler());
    });
}

void HostsPage::showKeys()
{
    auto* dialog = openDialog(new KeysDialog(m_services, selectedHost(), this));
    connect(dialog, &KeysDialog::installed, this, [this](const QString& hostName) {
        m_board.reload();
        m_board.probe({hostName});
    });
}

void HostsPage::installKey(const QString& hostName)
{
    auto* dialog = openDialog(new InstallKeyDialog(m_services, hostName, {}, this));
    connect(dialog, &InstallKeyDialog::installed, this,
            [this](const QString& name, const QString& keyName, const QString& remark) {
                m_notice->showMessage(Tone::Good, tr("%1 now accepts the key %2.").arg(name, keyName), remark);
                m_board.reload();
                m_board.probe({name});
            });
}

void HostsPage::select(const QString& name)
{
    if (m_board.find(name)) {
        m_table->setRows(m_rows.matching(m_board, m_search->text()));
        m_table->select(name);
    }
}

void HostsPage::reveal(const QString& name)
{
    m_board.reload();
    m_table->select(name);
    if (m_table->selectedKey() != name) {
        m_search->clear();
        m_table->select(name);
    }
}

void HostsPage::addHost()
{
    editHost(std::nullopt);
}

void HostsPage::editHost(const std::optional<Host>& existing)
{
    auto* dialog = openDialog(new HostDialog(m_services, existing, this));
    connect(dialog, &HostDialog::hostSaved, this, &HostsPage::reveal);
}

void HostsPage::editSelected()
{
    std::vector<Host> hosts;
    for (const QString& name : m_table->selectedKeys()) {
        hosts.push_back(m_board.find(name)->host);
    }
    if (hosts.size() == 1) {
        editHost(hosts.front());
    } else if (!hosts.empty()) {
        auto* dialog = openDialog(new TagDialog(m_services, hosts, this));
        connect(dialog, &QDialog::accepted, &m_board, &HostBoard::reload);
    }
}

void HostsPage::removeSelected()
{
    QStringList names = m_table->selectedKeys();
    names.removeAll(localHostName);
    if (names.isEmpty()) {
        return;
    }
    const auto offerUndo = [this, names](const RemovedHosts& removed) {
        m_removed.push_back(removed);
        m_notice->showMessage(Tone::Info,
                              names.size() == 1 ? tr("Removed %1.").arg(names.front())
                                                : tr("Removed %1 hosts.").arg(names.size()),
                              tr("Images, containers and builds stay where they are.") + removed.describeProfiles());
        m_notice->addButton("undoRemoval", tr("Undo"), this, &HostsPage::undoRemoval);
        m_board.reload();
        m_table->setFocus();
    };
    startTask(
        this, [&services = m_services, names](const TaskContext&) { return removeHosts(services, names); }, offerUndo,
        m_notice->errorHandler());
}

void HostsPage::undoRemoval()
{
    if (m_removed.empty()) {
        return;
    }
    const RemovedHosts removed = m_removed.back();
    m_removed.pop_back();
    startTask(
        this, [&services = m_services, removed](const TaskContext&) { restoreHosts(services, removed); },
        [this, removed] {
            m_notice->hide();
            reveal(removed.hosts.empty() ? QString() : removed.hosts.front().name);
        },
        [this, removed](const Error& error) {
            m_removed.push_back(removed);
            m_notice->showError(error);
        });
}

} // namespace rockyard
