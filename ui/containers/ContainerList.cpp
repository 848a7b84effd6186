#include "ui/containers/ContainerList.h"

#include "core/files/SyncedFolders.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageUpdate.h"
#include "ui/containers/HostReader.h"
#include "ui/files/FilesDialog.h"
#include "ui/widgets/FormDialog.h"

#include <QShortcut>

namespace rockyard {
namespace {

QString containerKey(const Container& container)
{
    return container.host + '/' + container.name;
}

Cell imageCell(const Container& container, bool isOutdated)
{
    if (isOutdated) {
        return {ContainerList::tr("%1 (outdated)").arg(container.image), Tone::Warning};
    }
    return {container.image.startsWith("sha256:") ? container.image.mid(7, 12) : container.image};
}

QString foreignWarning(const Container& container)
{
    return container.isOurs
               ? QString()
               : ContainerList::tr("You did not launch it through Rockyard, so it may be someone else's. ");
}

} // namespace

ContainerList::ContainerList(Services& services, HostBoard& board, TerminalTabs& terminals, Banner& notice)
    : m_services(services), m_board(board), m_terminals(terminals), m_notice(notice),
      m_links(new ContainerLinks(services, terminals.ports(), false))
{
    QPushButton* toImages = makePrimaryButton("toImages", tr("Choose an image"));
    addWidget(makeEmptyState("containers", tr("No containers yet"),
                             tr("Launch an image, and its container stays here until you remove it."), toImages));
    addWidget(makeTableArea());
    setFocusProxy(m_table);
    connect(toImages, &QPushButton::clicked, this, &ContainerList::imagesRequested);
    connect(m_links, &ContainerLinks::failed, &notice, &Banner::showError);
    connect(&board, &HostBoard::inventoryRead, this, &ContainerList::showRows);
}

QWidget* ContainerList::makeTableArea()
{
    QPushButton* removeButton = makeButton("removeContainer", tr("Remove…"));
    QPushButton* logs = makeButton("containerLog", tr("Log"));
    QPushButton* rootShell = makeButton("rootShell", tr("Root shell"));
    QPushButton* shell = makePrimaryButton("openShell", tr("Open shell"), "terminal");
    QPushButton* files = onClick(makeButton("containerFiles", tr("Files")), this, [this] {
        if (const Container* container = selected()) {
            openDialog(new FilesDialog(m_services, container->host, container->name, container->workFolder, this));
        }
    });
    QPushButton* run = onClick(makeButton("runInContainer", tr("Run…"), "runs"), this, [this] {
        if (const Container* container = selected()) {
            const QString folder = findSyncedFolder(m_services.folders, container->syncId);
            Q_EMIT runRequested({.host = container->host, .image = container->image, .options = {.sync = folder}});
        }
    });
    run->setToolTip(
        tr("Run a command as a job, in a new container of the same image, with this one's home and folder"));
    m_table->allowSorting();
    m_table->followFirstRow();
    m_actions->setLayout(
        makeRow({removeButton, m_startOrStop, logs, files, m_update, nullptr, m_links, run, rootShell, shell}));
    auto* area = new QWidget;
    QVBoxLayout* layout = makeColumn(area, {m_table, m_actions}, QMargins(0, 4, 0, 0));
    layout->setSpacing(12);

    const auto openShell = [this] { openTab(ShellTarget::Kind::Container, false); };
    connect(shell, &QPushButton::clicked, this, openShell);
    connect(m_table, &RowTable::activated, this, openShell);
    connect(rootShell, &QPushButton::clicked, this, [this] { openTab(ShellTarget::Kind::Container, true); });
    connect(logs, &QPushButton::clicked, this, [this] { openTab(ShellTarget::Kind::Log, false); });
    connect(m_startOrStop, &QPushButton::clicked, this, &ContainerList::startOrStop);
    m_update->setToolTip(tr("Replace it with a container of the newer image that has its tag"));
    connect(m_update, &QPushButton::clicked, this, &ContainerList::updateImage);
    connect(removeButton, &QPushButton::clicked, this, &ContainerList::remove);
    connect(m_table, &RowTable::selectedKeyChanged, this, &ContainerList::showSelected);
    new QShortcut(QKeySequence::Delete, m_table, removeButton, &QPushButton::click, Qt::WidgetShortcut);
    return area;
}

Task ContainerList::read(const QStringList& hosts)
{
    const auto readOne = [this](const HostSession& host, const TaskContext& task) {
        const QString name = host.facts.hostName;
        const std::vector<Container> found = listContainers(host, Whose::Anyones, task.stop());
        task.post([this, name, found] {
            if (!std::exchange(m_containers[name], found).empty() || !found.empty()) {
                showRows();
            }
        });
        if (!found.empty()) {
            task.post([this, name, outdated = findOutdated(host, found, task.stop())] {
                m_outdated[name] = outdated;
                showRows();
            });
            task.post([this, name, sizes = measureContainers(host, task.stop())] {
                m_sizes[name] = sizes;
                showRows();
            });
        }
    };
    return readReadyHosts(this, m_board, hosts, readOne, m_notice.errorHandler());
}

void ContainerList::setFilter(const QString& text, bool onlyOurs)
{
    m_filter = text;
    m_onlyOurs = onlyOurs;
    showRows();
}

void ContainerList::showRows()
{
    std::erase_if(m_containers, [this](const auto& entry) { return !m_board.find(entry.first); });
    std::vector<Row> rows;
    bool any = false;
    for (const auto& [host, containers] : m_containers) {
        for (const Container& container : containers) {
            const auto size = m_sizes[host].find(container.name);
            const Row row{
                containerKey(container),
                {{container.name},
                 container.running ? Cell{tr("Running"), Tone::Good} : Cell{tr("Stopped"), Tone::Muted},
                 {host},
                 {container.isOurs ? tr("You") : tr("Other"), Tone::Plain, container.isOurs ? 0 : 1},
                 imageCell(container, m_outdated[host].contains(container.name)),
                 {describeGpus(container.gpus).section(' ', 1), Tone::Plain, std::ssize(container.gpus)},
                 size == m_sizes[host].end() ? Cell() : Cell{formatBytes(size->second), Tone::Plain, size->second},
                 dateCell(container.createdAt)}};
            any = true;
            if ((container.isOurs || !m_onlyOurs) && row.matches(m_filter)) {
                rows.push_back(row);
            }
        }
    }
    std::ranges::stable_partition(rows, [](const Row& row) { return row.cells[3].amount == 0; });
    setCurrentIndex(any ? 1 : 0);
    m_table->setRows(std::move(rows));
    showSelected();
}

void ContainerList::showSelected()
{
    const Container* container = selected();
    const HostBoard::Entry* host = container ? m_board.find(container->host) : nullptr;
    m_actions->setEnabled(container != nullptr);
    m_startOrStop->setText(container && !container->running ? tr("Start") : tr("Stop…"));
    m_update->setEnabled(container && m_outdated[container->host].contains(container->name));
    m_links->showContainer(host && host->result.facts ? *host->result.facts : HostFacts(),
                           container ? *container : Container());
}

const Container* ContainerList::selected() const
{
    for (const auto& [host, containers] : m_containers) {
        if (const auto found = std::ranges::find(containers, m_table->selectedKey(), containerKey);
            found != containers.end()) {
            return &*found;
        }
    }
    return nullptr;
}

void ContainerList::openTab(ShellTarget::Kind kind, bool asRoot)
{
    const Container* container = selected();
    if (!container) {
        return;
    }
    const ShellTarget target{kind,   container->host,    container->name,    {},
                             asRoot, container->running, !container->running};
    if (container->isOurs || container->running || kind == ShellTarget::Kind::Log) {
        m_terminals.openShell(target);
    } else {
        confirm(this, tr("Start %1?").arg(container->name),
                foreignWarning(*container) + tr("Its program will run again."), tr("Start"),
                [this, target] { m_terminals.openShell(target); });
    }
}

void ContainerList::change(const Container& container, const QString& doing, const Change& change)
{
    m_notice.showMessage(Tone::Busy, doing.arg(container.name));
    startTask(
        this,
        [&services = m_services, container, change](const TaskContext& task) {
            change(probeHostOnce(services, container.host, task.stop()), container, task.stop());
        },
        [this, container] {
            m_notice.hide();
            read({container.host});
        },
        [this, container](const Error& error) {
            m_notice.showError(error);
            read({container.host});
        });
}

void ContainerList::startOrStop()
{
    const Container container = *selected();
    if (!container.running) {
        change(container, tr("Starting %1…"), startContainer);
        return;
    }
    confirm(this, tr("Stop %1?").arg(container.name),
            foreignWarning(container) + tr("Its shells and programs end. Its files stay."), tr("Stop"),
            [this, container] { change(container, tr("Stopping %1…"), stopContainer); });
}

void ContainerList::updateImage()
{
    const Container container = *selected();
    const auto prepare = [&services = m_services, container](const TaskContext& task) {
        const HostSession host = probeHostOnce(services, container.host, task.stop());
        return std::pair(requestToUpdate(services.folders, host, container, task.stop()),
                         programsAtWork(host, container, task.stop()));
    };
    const auto ask = [this, container](const std::pair<LaunchRequest, QStringList>& prepared) {
        const QString busy = prepared.second.isEmpty()
                                 ? QString()
                                 : tr("It is running %1, which will be interrupted. ").arg(prepared.second.join(", "));
        confirm(
            this, tr("Update %1 on %2?").arg(container.name, container.host),
            busy +
                tr("It stops, and a container of the newer %1 takes its place.\n\n"
                   "Kept: its name, settings, GPUs, mounts and home. Of a root login's home, only caches and models.\n"
                   "Lost: its other files, and the packages that you installed with pip or apt.")
                    .arg(container.image),
            tr("Update"), [this, container, request = prepared.first] {
                m_terminals.ports().close(container);
                m_terminals.openShell({.kind = ShellTarget::Kind::Launch, .host = request.host, .launch = request});
            });
    };
    startTask(this, prepare, ask, m_notice.errorHandler());
}

void ContainerList::remove()
{
    const Container container = *selected();
    const auto withHome = std::make_shared<bool>(false);
    QCheckBox* home = nullptr;
    if (!container.homeVolume.isEmpty()) {
        home = makeCheckBox("removeHome",
                            tr("Delete its home too: every file that you saved there, pip's packages and the caches"));
        connect(home, &QCheckBox::toggled, this, [withHome](bool on) { *withHome = on; });
    }
    const QString lost =
        home ? tr("Its programs are interrupted, and its files are lost, apart from its mounts and its home.")
             : tr("Its programs are interrupted, and its files are lost, apart from its mounts.");
    const auto proceed = [this, container, withHome] {
        m_terminals.ports().close(container);
        change(container, tr("Removing %1…"),
               [all = *withHome](const HostSession& host, const Container& doomed, const std::stop_token& stop) {
                   removeContainer(host, doomed, all, stop);
               });
    };
    confirm(this, tr("Remove %1?").arg(container.name), foreignWarning(container) + lost, tr("Remove"), proceed, home);
}

} // namespace rockyard
