#include "ui/containers/ContainerList.h"

#include "core/files/SyncedFolders.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageUpdate.h"
#include "ui/containers/HostReader.h"
#include "ui/files/FilesDialog.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/Offers.h"

#include <QShortcut>

#include <span>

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

QString foreignWarning(const std::vector<Container>& containers)
{
    QStringList names;
    for (const Container& container : containers) {
        names << (container.isOurs ? QString() : container.name);
    }
    names.removeAll({});
    return names.isEmpty()
               ? QString()
               : ContainerList::tr("You did not launch %1 through Rockyard, so it may be someone else's.\n\n")
                     .arg(names.join(", "));
}

/// "NAME on HOST", or their count and their hosts.
QString nameContainers(const std::vector<Container>& containers)
{
    QStringList hosts;
    std::ranges::transform(containers, std::back_inserter(hosts), &Container::host);
    hosts.removeDuplicates();
    return ContainerList::tr("%1 on %2")
        .arg(containers.size() == 1 ? containers.front().name
                                    : ContainerList::tr("%1 containers").arg(containers.size()),
             hosts.size() > 3 ? ContainerList::tr("%1 hosts").arg(hosts.size()) : hosts.join(", "));
}

/// What a question about several says first.
QString introduceContainers(const std::vector<Container>& containers)
{
    constexpr std::size_t mostNamed = 12;
    QStringList lines;
    for (const Container& container : std::span(containers).first(std::min(containers.size(), mostNamed))) {
        lines << nameContainers({container});
    }
    if (containers.size() > mostNamed) {
        lines << ContainerList::tr("and %1 more").arg(containers.size() - mostNamed);
    }
    return (containers.size() > 1 ? lines.join('\n') + "\n\n" : QString()) + foreignWarning(containers);
}

} // namespace

ContainerList::ContainerList(Services& services, HostBoard& board, TerminalTabs& terminals, Banner& notice)
    : m_services(services), m_board(board), m_terminals(terminals), m_notice(notice),
      m_details(new ContainerDetails(services.folders, board)),
      m_links(new ContainerLinks(services, terminals.ports(), false))
{
    QPushButton* toImages = makePrimaryButton("toImages", tr("Choose an image"));
    addWidget(makeEmptyState("containers", tr("No containers yet"),
                             tr("Launch an image, and its container stays here until you remove it."), toImages));
    addWidget(makeTableArea());
    setFocusProxy(m_table);
    m_redraw.setSingleShot(true);
    connect(&m_redraw, &QTimer::timeout, this, &ContainerList::showRows);
    connect(toImages, &QPushButton::clicked, this, &ContainerList::imagesRequested);
    connect(m_links, &ContainerLinks::failed, &notice, &Banner::showError);
    connect(&board, &HostBoard::inventoryRead, this, &ContainerList::showRows);
}

QWidget* ContainerList::makeTableArea()
{
    m_table->allowSorting();
    m_table->followFirstRow();
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    new RowButtons(m_table, [this](const QString& key) { return rowButtonsOf(key); });
    m_actions = makeActions();
    addRowMenu(m_table, m_actions);
    auto* chosen = new QWidget;
    makeColumn(chosen, {m_actions, {m_details, 1}}, QMargins(0, 4, 0, 0))->addStretch();

    connect(m_table, &RowTable::activated, this, [this] { openTab(ShellTarget::Kind::Container, false); });
    connect(m_table, &RowTable::selectedKeyChanged, this, &ContainerList::showSelected);
    new QShortcut(QKeySequence::Delete, m_table, this, &ContainerList::remove, Qt::WidgetShortcut);
    return makeSplitter("containerDivider", Qt::Vertical, m_table, chosen, {4800, 5200});
}

QWidget* ContainerList::makeActions()
{
    QMenu* more = attachMenu(m_more, "containerMenu");
    more->addAction(tr("Show its log"), this, [this] { openTab(ShellTarget::Kind::Log, false); });
    more->addAction(tr("Open a shell as root"), this, [this] { openTab(ShellTarget::Kind::Container, true); });
    more->addAction(tr("Run a job with its image, home and code…"), this, [this] {
        if (const Container* container = selected()) {
            const QString folder = findSyncedFolder(m_services.folders, container->syncId);
            Q_EMIT runRequested({.host = container->host, .image = container->image, .options = {.sync = folder}});
        }
    });
    QPushButton* files = onClick(makeButton("containerFiles", tr("Files"), "folder"), this, [this] {
        if (const Container* container = selected()) {
            openDialog(new FilesDialog(m_services, container->host, container->name, container->workFolder, this));
        }
    });
    QPushButton* shell = onClick(makePrimaryButton("openShell", tr("Open shell"), "terminal"), this,
                                 [this] { openTab(ShellTarget::Kind::Container, false); });
    m_forOne->setLayout(makeRow({m_more, files, shell}));
    m_update->setToolTip(tr("Replace it with a container of the newer image that has its tag"));
    m_startOrStop->setMinimumWidth(fontMetrics().averageCharWidth() * 13);
    // What comes and goes stands on the left, where it moves no other button.
    return makeHeader(
        m_title, {onClick(m_update, this, &ContainerList::updateImage), m_links,
                  onClick(makeDangerButton("removeContainer", tr("Remove…"), "trash"), this, &ContainerList::remove),
                  onClick(m_startOrStop, this, &ContainerList::startOrStop), m_forOne});
}

std::vector<RowButtons::Button> ContainerList::rowButtonsOf(const QString& key)
{
    const bool isRunning = find(key) && find(key)->running;
    return {
        {tr("Open a shell"), themedIcon("terminal"), [this] { openTab(ShellTarget::Kind::Container, false); }},
        {tr("Show its log"), themedIcon("log"), [this] { openTab(ShellTarget::Kind::Log, false); }},
        {isRunning ? tr("Stop…") : tr("Start"), themedIcon(isRunning ? "stop" : "start"), [this] { startOrStop(); }},
        {tr("Remove…"), themedIcon("trash", Tone::Bad), [this] { remove(); }}};
}

Task ContainerList::read(const QStringList& hosts)
{
    const auto readOne = [this](const HostSession& host, const TaskContext& task) {
        const QString name = host.facts.hostName;
        const std::vector<Container> found = listContainers(host, Whose::Anyones, task.stop());
        task.post([this, name, found] {
            if (!std::exchange(m_containers[name], found).empty() || !found.empty()) {
                showRowsSoon();
            }
        });
        if (!found.empty()) {
            task.post([this, name, outdated = findOutdated(host, found, task.stop())] {
                m_outdated[name] = outdated;
                showRowsSoon();
            });
            task.post([this, name, sizes = measureContainers(host, task.stop())] {
                m_sizes[name] = sizes;
                showRowsSoon();
            });
        }
    };
    return readReadyHosts(this, m_board, hosts, readOne, m_notice.errorHandler());
}

void ContainerList::showRowsSoon()
{
    if (!m_redraw.isActive()) {
        m_redraw.start(std::chrono::milliseconds(50));
    }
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
                 dateCell(container.createdAt),
                 {}}};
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
    const std::vector<Container> all = selection();
    const Container* container = selected();
    const HostBoard::Entry* host = container ? m_board.find(container->host) : nullptr;
    const bool stops = std::ranges::any_of(all, &Container::running);
    m_title->setText(all.empty() ? tr("No container matches") : nameContainers(all));
    m_actions->setEnabled(!all.empty());
    m_forOne->setEnabled(container != nullptr);
    m_startOrStop->setText(stops ? tr("Stop…") : tr("Start"));
    m_startOrStop->setIcon(themedIcon(stops ? "stop" : "start"));
    m_update->setVisible(container && m_outdated[container->host].contains(container->name));
    m_links->setEnabled(container != nullptr);
    m_links->showContainer(host && host->result.facts ? *host->result.facts : HostFacts(),
                           container ? *container : Container());
    m_details->showContainer(container ? *container : Container());
    m_details->setVisible(container != nullptr);
}

const Container* ContainerList::find(const QString& key) const
{
    if (const auto host = m_containers.find(key.section('/', 0, -2)); host != m_containers.end()) {
        const auto found = std::ranges::find(host->second, key.section('/', -1), &Container::name);
        return found == host->second.end() ? nullptr : &*found;
    }
    return nullptr;
}

const Container* ContainerList::selected() const
{
    const QStringList keys = m_table->selectedKeys();
    return keys.size() == 1 ? find(keys.front()) : nullptr;
}

std::vector<Container> ContainerList::selection() const
{
    std::vector<Container> containers;
    for (const QString& key : m_table->selectedKeys()) {
        if (const Container* container = find(key)) {
            containers.push_back(*container);
        }
    }
    return containers;
}

void ContainerList::openTab(ShellTarget::Kind kind, bool asRoot)
{
    const Container* container = selected();
    if (!container) {
        return;
    }
    const ShellTarget target{kind,   container->host,    container->name,    {},
                             asRoot, container->running, !container->running};
    if (container->running || kind == ShellTarget::Kind::Log) {
        m_terminals.openShell(target);
    } else {
        start({*container}, [this, target] { m_terminals.openShell(target); });
    }
}

void ContainerList::start(const std::vector<Container>& containers, const std::function<void()>& proceed)
{
    if (std::ranges::all_of(containers, &Container::isOurs)) {
        proceed();
    } else {
        caution(this, tr("Start %1?").arg(nameContainers(containers)),
                introduceContainers(containers) + tr("A container's program runs again when it starts."), tr("Start"),
                proceed);
    }
}

void ContainerList::change(const std::vector<Container>& containers, const QString& doing, const Change& change)
{
    m_notice.showMessage(Tone::Busy, doing.arg(nameContainers(containers)));
    const auto work = [this, &services = m_services, containers, change](const TaskContext& task) {
        // In turn, since two may share a home. One that fails stops no other.
        std::optional<Error> failure;
        for (const Container& container : containers) {
            try {
                change(probeHostOnce(services, container.host, task.stop()), container, task.stop());
            } catch (const Error& error) {
                failure = failure.value_or(error);
            }
            task.post([this, host = container.host] { read({host}); });
        }
        return failure;
    };
    const auto finish = [this](const std::optional<Error>& failure) {
        failure ? m_notice.showError(*failure) : m_notice.hide();
    };
    startTask(this, work, finish, m_notice.errorHandler());
}

void ContainerList::startOrStop()
{
    std::vector<Container> containers = selection();
    if (std::ranges::none_of(containers, &Container::running)) {
        start(containers, [this, containers] { change(containers, tr("Starting %1…"), startContainer); });
        return;
    }
    std::erase_if(containers, std::not_fn(&Container::running));
    confirm(this, tr("Stop %1?").arg(nameContainers(containers)),
            introduceContainers(containers) + tr("Shells and programs in a stopped container end. Its files stay."),
            tr("Stop"), [this, containers] { change(containers, tr("Stopping %1…"), stopContainer); });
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
    const std::vector<Container> containers = selection();
    if (containers.empty()) {
        return;
    }
    const auto withHome = std::make_shared<bool>(false);
    QCheckBox* home = nullptr;
    if (!std::ranges::all_of(containers, &QString::isEmpty, &Container::homeVolume)) {
        home = makeCheckBox("removeHome",
                            containers.size() == 1
                                ? tr("Delete its home volume too, with your files, pip's packages and the caches")
                                : tr("Delete their home volumes too, with your files, pip's packages and the caches"));
        connect(home, &QCheckBox::toggled, this, [withHome](bool on) { *withHome = on; });
    }
    const QString lost =
        home ? tr("Programs are interrupted, and files are lost, apart from mounts and the home volume.")
             : tr("Programs are interrupted, and files are lost, apart from mounts.");
    const auto proceed = [this, containers, withHome] {
        for (const Container& container : containers) {
            m_terminals.ports().close(container);
        }
        change(containers, tr("Removing %1…"),
               [containers, all = *withHome](const HostSession& host, const Container& doomed,
                                             const std::stop_token& stop) {
                   // A home that several of them share can go only with the last.
                   const auto later = std::ranges::find(containers, doomed.id, &Container::id) + 1;
                   const bool isShared = std::any_of(later, containers.end(), [&](const Container& other) {
                       return other.host == doomed.host && other.homeVolume == doomed.homeVolume;
                   });
                   removeContainer(host, doomed, all && !isShared, stop);
               });
    };
    confirm(this, tr("Remove %1?").arg(nameContainers(containers)), introduceContainers(containers) + lost,
            tr("Remove"), proceed, home);
}

} // namespace rockyard
