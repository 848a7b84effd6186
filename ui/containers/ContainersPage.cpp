#include "ui/containers/ContainersPage.h"

#include "ui/widgets/FormDialog.h"
namespace rockyard {
namespace {

QString containerKey(const Container& container)
{
    return container.host + '/' + container.name;
}

} // namespace

ContainersPage::ContainersPage(Services& services, HostBoard& board) : m_services(services), m_board(board)
{
    QPushButton* reload = makeButton("refreshContainers", tr("Refresh"), "refresh");
    QPushButton* toBuilds = makePrimaryButton("toBuilds", tr("Go to Builds"));
    QPushButton* remove = makeButton("removeContainer", tr("Remove…"));
    QPushButton* rootShell = makeButton("rootShell", tr("Root shell"));
    QPushButton* shell = makePrimaryButton("openShell", tr("Open shell"), "terminal");
    QVBoxLayout* page = startPage(this, tr("Containers"), {reload});
    auto* list = new QWidget;
    auto* layout = new QVBoxLayout(list);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(12);
    layout->addWidget(m_table);
    layout->addLayout(makeRow({nullptr, remove, m_stop, rootShell, shell}));
    m_content->addWidget(
        makeEmptyState("containers", tr("No containers yet"),
                       tr("Launch a finished build, and its container stays here until you remove it."), toBuilds));
    m_content->addWidget(list);
    m_notice->allowDismissing();
    page->addWidget(m_notice);
    page->addWidget(m_content, 1);
    setFocusProxy(m_table);

    connect(reload, &QPushButton::clicked, this, &ContainersPage::refresh);
    connect(toBuilds, &QPushButton::clicked, this, &ContainersPage::buildsRequested);
    connect(shell, &QPushButton::clicked, this, [this] { openShell(false); });
    connect(m_table, &RowTable::activated, this, [this] { openShell(false); });
    connect(rootShell, &QPushButton::clicked, this, [this] { openShell(true); });
    connect(m_stop, &QPushButton::clicked, this, &ContainersPage::stopSelected);
    connect(remove, &QPushButton::clicked, this, &ContainersPage::removeSelected);
    connect(m_table, &RowTable::selectedKeyChanged, this,
            [this] { m_stop->setEnabled(selected() && selected()->running); });
    connect(&board, &HostBoard::inventoryRead, this, &ContainersPage::showRows);
    connect(&board, &HostBoard::hostsAnswered, this, &ContainersPage::readHosts);
}

void ContainersPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    refresh();
}

void ContainersPage::refresh()
{
    m_refreshing.cancel();
    m_refreshing = readHosts(m_board.namesOf(&HostBoard::Entry::isReady));
}

void ContainersPage::hideEvent(QHideEvent* event)
{
    QWidget::hideEvent(event);
    m_refreshing.cancel();
}

Task ContainersPage::readHosts(const QStringList& names)
{
    std::vector<ProbeResult> hosts;
    for (const QString& name : isVisible() ? names : QStringList()) {
        if (const HostBoard::Entry* entry = m_board.find(name); entry && entry->isReady()) {
            hosts.push_back({.hostName = name, .facts = entry->result.facts, .connection = entry->result.connection});
        }
    }
    const auto take = [this](const QString& name, const std::vector<Container>& containers) {
        if (!std::exchange(m_containers[name], containers).empty() || !containers.empty()) {
            showRows();
        }
    };
    auto read = [hosts = std::move(hosts), take](const TaskContext& task) {
        runConcurrently(hosts.size(), [&](std::size_t index) {
            throwIfStopped(task.stop());
            const ProbeResult& host = hosts[index];
            if (const auto connection = host.connection.lock(); connection && host.facts) {
                task.post([take, name = host.hostName, found = listContainers({connection, *host.facts}, task.stop())] {
                    take(name, found);
                });
            }
        });
    };
    return startWorker(this, std::move(read), [this](const Error& error) { m_notice->showError(error); });
}

void ContainersPage::updateHost(const QString& hostName, const Change& change)
{
    startTask(
        this,
        [&services = m_services, hostName, change](const TaskContext& task) {
            const HostSession host = openHost(services, hostName, task.stop());
            change(host, task.stop());
            return listContainers(host, task.stop());
        },
        [this, hostName](const std::vector<Container>& containers) {
            m_containers[hostName] = containers;
            m_notice->hide();
            showRows();
        },
        [this](const Error& error) { m_notice->showError(error); });
}

void ContainersPage::showRows()
{
    std::erase_if(m_containers, [this](const auto& entry) { return !m_board.find(entry.first); });
    std::vector<Row> rows;
    for (const auto& [host, containers] : m_containers) {
        for (const Container& container : containers) {
            rows.push_back({containerKey(container),
                            {{container.name},
                             container.running ? Cell{tr("Running"), Tone::Good} : Cell{tr("Stopped"), Tone::Muted},
                             {host},
                             {container.image},
                             {QLocale().toString(container.createdAt.toLocalTime(), "d MMM, HH:mm")}}});
        }
    }
    m_content->setCurrentIndex(rows.empty() ? 0 : 1);
    m_table->setRows(std::move(rows));
    m_stop->setEnabled(selected() && selected()->running);
}

const Container* ContainersPage::selected() const
{
    for (const auto& [host, containers] : m_containers) {
        if (const auto found = std::ranges::find(containers, m_table->selectedKey(), containerKey);
            found != containers.end()) {
            return &*found;
        }
    }
    return nullptr;
}

void ContainersPage::openShell(bool asRoot)
{
    if (const Container* container = selected()) {
        Q_EMIT shellRequested({.host = container->host, .container = container->name, .asRoot = asRoot});
    }
}

void ContainersPage::stopSelected()
{
    const Container container = *selected();
    confirm(this, tr("Stop %1?").arg(container.name), tr("Its shells and programs end. Its files stay."), tr("Stop"),
            [this, container] {
                m_notice->showMessage(Tone::Busy, tr("Stopping %1…").arg(container.name));
                updateHost(container.host, [container](const HostSession& host, const std::stop_token& stop) {
                    stopContainer(host, container, stop);
                });
            });
}

void ContainersPage::removeSelected()
{
    const Container container = *selected();
    confirm(this, tr("Remove %1?").arg(container.name),
            tr("Its programs end, and all its files outside the workspace are lost."), tr("Remove"), [this, container] {
                m_notice->showMessage(Tone::Busy, tr("Removing %1…").arg(container.name));
                updateHost(container.host, [container](const HostSession& host, const std::stop_token& stop) {
                    removeContainer(host, container, stop);
                });
            });
}

} // namespace rockyard
