#include "ui/hosts/HostsPage.h"

#include "core/engines/Engine.h"
#include "core/hosts/Inventory.h"
#include "ui/hosts/HostDialog.h"

#include <QSplitter>

namespace rockyard {
namespace {

Cell stateCell(const HostBoard::Entry& entry)
{
    const ProbeResult& result = entry.result;
    if (entry.probing) {
        return {HostsPage::tr("Checking…"), Tone::Busy};
    }
    if (result.unknownKey || result.lockedKey) {
        return {result.unknownKey ? HostsPage::tr("Confirm its key") : HostsPage::tr("Needs passphrase"),
                Tone::Warning};
    }
    if (!result.facts) {
        return {HostsPage::tr("Can't log in"), Tone::Bad};
    }
    return result.facts->engine ? Cell{HostsPage::tr("Ready"), Tone::Good}
                                : Cell{HostsPage::tr("No engine"), Tone::Warning};
}

Row hostRow(const HostBoard::Entry& entry)
{
    const std::optional<HostFacts>& facts = entry.result.facts;
    const std::optional<EngineFacts> engine = facts ? facts->engine : std::nullopt;
    return {entry.host.name,
            {{entry.host.name},
             stateCell(entry),
             {facts ? facts->gpuSummary() : QString()},
             {engine ? describeEngine(*engine) : QString()},
             {engine ? formatBytes(engine->freeBytes) : QString()},
             {entry.host.tags.join(", ")}}};
}

} // namespace

HostsPage::HostsPage(Services& services, HostBoard& board)
    : m_services(services), m_board(board), m_details(new HostDetails(services, board))
{
    QPushButton* refresh = makeButton("refreshHosts", tr("Refresh"), "refresh");
    QPushButton* add = makeButton("addHost", tr("Add host…"), "add");
    m_search->setClearButtonEnabled(true);
    m_problem->allowDismissing();
    m_buildStarter->setToolTip(tr("Debian with its HIP compiler: the quickest way to a shell on this host."));
    QVBoxLayout* page = startPage(this, tr("Hosts"), {m_search, refresh, add});

    auto* selected = new QVBoxLayout(m_selected);
    selected->setContentsMargins(0, 10, 0, 0);
    selected->addLayout(makeRow({m_name, nullptr, m_reconnect, m_edit, m_remove, m_chooseRecipe, m_buildStarter}));
    selected->addWidget(m_summary);
    selected->addSpacing(4);
    selected->addWidget(makeScrolling(m_details), 1);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_table);
    splitter->addWidget(m_selected);
    splitter->setSizes({2000, 3000});
    page->addWidget(m_problem);
    page->addWidget(splitter, 1);
    setFocusProxy(m_table);

    connect(&board, &HostBoard::changed, this, &HostsPage::showRows);
    connect(&board, &HostBoard::inventoryFailed, m_problem, &Banner::showError);
    connect(m_search, &QLineEdit::textChanged, this, &HostsPage::showRows);
    connect(m_table, &RowTable::selectedKeyChanged, this, &HostsPage::showSelected);
    connect(refresh, &QPushButton::clicked, &board, &HostBoard::probeAll);
    connect(add, &QPushButton::clicked, this, &HostsPage::addHost);
    connect(m_edit, &QPushButton::clicked, this, [this] { editHost(m_board.find(m_table->selectedKey())->host); });
    connect(m_reconnect, &QPushButton::clicked, this, [this] { m_board.reconnect(m_table->selectedKey()); });
    connect(m_remove, &QPushButton::clicked, this, &HostsPage::removeSelected);
    connect(m_chooseRecipe, &QPushButton::clicked, this, [this] { Q_EMIT recipesRequested(m_table->selectedKey()); });
    connect(m_buildStarter, &QPushButton::clicked, this, [this] { Q_EMIT starterRequested(m_table->selectedKey()); });
}

void HostsPage::showRows()
{
    const QString wanted = m_search->text().trimmed();
    const auto mentions = [&wanted](const Cell& cell) { return cell.text.contains(wanted, Qt::CaseInsensitive); };
    std::vector<Row> rows;
    for (const HostBoard::Entry& entry : m_board.entries()) {
        Row row = hostRow(entry);
        const QString targets = entry.result.facts ? entry.result.facts->targets().join(' ') : QString();
        if (std::ranges::any_of(row.cells, mentions) || mentions({entry.host.address}) || mentions({targets})) {
            rows.push_back(std::move(row));
        }
    }
    m_table->setRows(std::move(rows));
    showSelected();
}

void HostsPage::showSelected()
{
    const HostBoard::Entry* entry = m_board.find(m_table->selectedKey());
    m_selected->setHidden(!entry);
    if (!entry) {
        return;
    }
    const std::optional<HostFacts>& facts = entry->result.facts;
    QStringList summary{entry->host.isLocal() ? tr("This computer") : formatDestination(entry->host)};
    if (facts) {
        summary << facts->system << tr("%1 CPUs").arg(facts->cpus)
                << tr("%1 of memory").arg(formatBytes(facts->memoryBytes));
    }
    m_name->setText(entry->host.name);
    m_summary->setText(summary.join("  ·  "));
    m_reconnect->setHidden(entry->host.isLocal());
    m_remove->setHidden(entry->host.isLocal());
    m_chooseRecipe->setEnabled(entry->isReady());
    m_buildStarter->setEnabled(entry->isReady());
    m_details->showHost(*entry);
}

void HostsPage::addHost()
{
    editHost(std::nullopt);
}

void HostsPage::editHost(const std::optional<Host>& existing)
{
    auto* dialog = new HostDialog(m_services, existing, this);
    connect(dialog, &HostDialog::hostSaved, this, [this](const QString& name) {
        m_search->clear();
        m_board.reload();
        m_table->select(name);
    });
    dialog->open();
}

void HostsPage::removeSelected()
{
    const QString name = m_table->selectedKey();
    confirm(this, tr("Remove %1 from Rockyard?").arg(name),
            tr("Nothing on the host is touched: its images, containers and builds stay there."), tr("Remove"),
            [this, name] {
                try {
                    removeHost(m_services, name);
                } catch (const Error& error) {
                    m_problem->showError(error);
                }
                m_board.reload();
            });
}

} // namespace rockyard
