#include "ui/containers/ContainerDetails.h"

#include "core/files/SyncedFolders.h"
#include "ui/containers/HostReader.h"

namespace rockyard {
namespace {

QWidget* makeDetailsPane(const QString& title, QWidget* content, QLabel* ifEmpty)
{
    auto* pane = new QWidget;
    QVBoxLayout* layout = makeColumn(pane, {makeLabel(title, TextStyle::Strong), {content, 1}});
    if (ifEmpty) {
        ifEmpty->setAlignment(Qt::AlignTop);
        layout->addWidget(ifEmpty, 1);
    }
    layout->setSpacing(4);
    pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return pane;
}

} // namespace

ContainerDetails::ContainerDetails(Folders folders, const HostBoard& board)
    : m_folders(std::move(folders)), m_board(board)
{
    auto* facts = named("containerFacts", new QWidget);
    m_facts->setHorizontalSpacing(12);
    m_facts->setVerticalSpacing(4);
    m_facts->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    makeColumn(facts, {m_facts})->addStretch();
    m_processes->allowSorting();
    m_processes->setSelectionMode(QAbstractItemView::NoSelection);
    m_gpus->setSelectionMode(QAbstractItemView::NoSelection);
    m_gpus->setToolTip(tr("Busy counts every program on the GPU. The memory is what this container's processes hold."));
    QHBoxLayout* panes = makeRow({});
    panes->setSpacing(14);
    addParts(panes, {{makeDetailsPane(tr("Details"), makeScrolling(facts), nullptr), 36},
                     {makeDetailsPane(tr("Processes"), m_processes, m_noProcesses), 38},
                     {makeDetailsPane(tr("GPU use"), m_gpus, m_noGpus), 26}});
    setLayout(panes);
    connect(&board, &HostBoard::hostsAnswered, this, [this](const QStringList& names) {
        if (names.contains(m_container.host)) {
            watch(); // A lost connection has ended the last watch.
        }
    });
}

void ContainerDetails::showContainer(const Container& container)
{
    if (container.id == m_container.id && container.running == m_container.running) {
        return;
    }
    m_container = container;
    showFacts(std::nullopt, {});
    showProcesses({}, container.running ? tr("Reading…") : tr("The container is stopped."));
    const HostBoard::Entry* host = m_board.find(container.host);
    showGpus(host && host->result.facts ? gpusOfContainer(*host->result.facts, container, host->result.use)
                                        : std::vector<ContainerGpu>());
    watch();
}

void ContainerDetails::showEvent(QShowEvent* /*event*/)
{
    watch();
}

void ContainerDetails::hideEvent(QHideEvent* /*event*/)
{
    m_watching.cancel();
}

void ContainerDetails::watch()
{
    m_watching.cancel();
    if (!isVisible() || m_container.id.isEmpty()) {
        return;
    }
    const auto read = [this, folders = m_folders, container = m_container](const HostSession& host,
                                                                           const TaskContext& task) {
        // Arrow keys run through the list faster than a host answers.
        sleepFor(std::chrono::milliseconds(120), task.stop());
        task.post([this, setup = readContainerSetup(host, container, task.stop()),
                   folder = findSyncedFolder(folders, container.syncId)] { showFacts(setup, folder); });
        for (LiveUse use; container.running; sleepFor(std::chrono::seconds(4), task.stop())) {
            task.post(
                [this, processes = listProcesses(host, container, task.stop())] { showProcesses(processes, {}); });
            if (!host.facts.gpus.empty()) {
                use = refreshLiveUse(*host.connection, host.facts, use, task.stop());
                task.post([this, gpus = gpusOfContainer(host.facts, container, use)] { showGpus(gpus); });
            }
        }
    };
    m_watching = readReadyHosts(this, m_board, {m_container.host}, read,
                                [this](const Error& error) { showProcesses({}, error.summary()); });
}

void ContainerDetails::showFacts(const std::optional<ContainerSetup>& setup, const QString& syncedFolder)
{
    while (m_facts->rowCount() > 0) {
        m_facts->removeRow(0);
    }
    QStringList ports;
    for (const auto& [port, onHost] : m_container.ports) {
        ports << QString::number(port);
    }
    const ContainerSetup known = setup.value_or(ContainerSetup());
    const std::initializer_list<std::pair<QString, QString>> facts{
        {tr("Id"), m_container.id.left(12)},
        {tr("Image"), joinFacts({m_container.image, m_container.imageId.left(12)})},
        {tr("Starts in"), m_container.workFolder},
        {tr("Ports"), ports.join(", ")},
        {tr("Network"), m_container.onHostNetwork ? tr("The host's") : QString()},
        {tr("Your code"), syncedFolder},
        {tr("Command"), known.command},
        {tr("Exit status"), setup && !m_container.running ? QString::number(known.exitStatus) : QString()},
        {tr("Mounts"), known.mounts.join('\n')}};
    for (const auto& [title, text] : facts) {
        if (!text.isEmpty()) {
            m_facts->addRow(makeLabel(title, TextStyle::Muted), makeParagraph(text));
        }
    }
}

void ContainerDetails::showProcesses(const std::vector<ContainerProcess>& processes, const QString& ifNone)
{
    std::vector<Row> rows;
    rows.reserve(processes.size());
    for (const ContainerProcess& each : processes) {
        rows.push_back({each.pid,
                        {{each.pid},
                         {each.user},
                         {tr("%1%").arg(qRound(each.cpuPercent)), Tone::Plain, qRound(each.cpuPercent)},
                         {each.command}}});
    }
    m_processes->setRows(std::move(rows));
    m_processes->setHidden(!ifNone.isEmpty());
    setOptionalText(m_noProcesses, ifNone);
}

void ContainerDetails::showGpus(const std::vector<ContainerGpu>& gpus)
{
    std::vector<Row> rows;
    rows.reserve(gpus.size());
    for (const auto& [gpu, use, ownBytes] : gpus) {
        rows.push_back({gpu.pci,
                        {{QString::number(gpu.index)},
                         {use.busyPercent ? tr("%1%").arg(use.busyPercent.value_or(0)) : QString()},
                         {ownBytes > 0 ? formatBytes(ownBytes) : tr("None")}}});
    }
    m_gpus->setRows(std::move(rows));
    m_gpus->setHidden(gpus.empty());
    m_noGpus->setVisible(gpus.empty());
}

} // namespace rockyard
