#include "ui/terminal/ShellTab.h"

#include "core/base/LogFilter.h"
#include "core/builds/FailureShell.h"
#include "core/files/SyncedFolders.h"
#include "core/launch/GpuChoice.h"
#include "core/runs/RunFiles.h"
#include "ui/files/FilesDialog.h"

namespace rockyard {

using TabKind = ShellTarget::Kind;

ShellTab::ShellTab(Services& services, PortBoard& ports, ShellTarget target)
    : m_services(services), m_target(std::move(target)), m_notice(new LaunchNotice(services.folders))
{
    makeColumn(this, {{m_panel, 1}, m_notice, m_banner}, QMargins(8, 0, 8, 6));
    m_banner->keepLow();
    m_banner->allowDismissing();
    setFocusProxy(m_panel);
    makeTools(ports);
    m_retry.setSingleShot(true);

    connect(&m_retry, &QTimer::timeout, this, &ShellTab::open);
    connect(&view(), &TerminalView::scrollbackWanted, this, &ShellTab::fetchHistory);
    connect(&view().terminal(), &TerminalScreen::inputProduced, this, [this](const QByteArray& bytes) {
        if (m_channel) {
            m_channel->write(bytes);
        }
    });
    connect(&view(), &TerminalView::gridResized, this, [this] {
        if (m_channel) {
            m_channel->resize(view().terminal().size());
        }
    });
}

// A program may have asked to be told of the focus, which the view loses after our members are gone.
ShellTab::~ShellTab()
{
    view().terminal().disconnect(this);
    view().disconnect(this);
}

void ShellTab::makeTools(PortBoard& ports)
{
    auto* icon = new IconView(16);
    QLabel* state = named("launchState", makeLabel({}, TextStyle::Muted));
    m_links = new ContainerLinks(m_services, ports, true);
    m_rootShell->setProperty("role", "tool");
    QPushButton* files = onClick(makeButton("filesHere", tr("Files")), this, [this] {
        openDialog(new FilesDialog(m_services, m_target.host, m_target.container, m_workFolder, window()));
    });
    files->setProperty("role", "tool");
    QPushButton* patch = makeButton("keepPatchHere", tr("Keep as a patch…"));
    onClick(patch, this, [this] { Q_EMIT patchRequested(failedJobOf(m_target)); });
    patch->setProperty("role", "tool");
    patch->setToolTip(tr("Put what you have edited in /src into the recipe"));
    m_tools->setLayout(makeRow({nullptr, icon, state, patch, m_sync, m_links, files, m_rootShell}));
    // A shell of an earlier start no longer knows its launch.
    patch->setHidden(failedJobOf(m_target).isEmpty() ||
                     (!m_target.launch.image.isEmpty() && m_target.launch.options.workdir != sourceFolder));
    m_links->hide();
    m_rootShell->hide();

    connect(this, &QObject::destroyed, m_tools, &QObject::deleteLater);
    connect(m_links, &ContainerLinks::failed, m_notice, &LaunchNotice::showFailure);
    connect(m_notice, &LaunchNotice::stateChanged, state, [icon, state](Tone tone, const QString& text) {
        icon->setIcon(text.isEmpty() ? QIcon() : toneIcon(tone));
        state->setText(
            state->fontMetrics().elidedText(text, Qt::ElideRight, state->fontMetrics().averageCharWidth() * 36));
        state->setToolTip(plainToolTip(text));
    });
    connect(m_rootShell, &QPushButton::clicked, this, [this] {
        ShellTarget asRoot = twin();
        asRoot.asRoot = true;
        Q_EMIT shellRequested(asRoot);
    });
}

QString ShellTab::title() const
{
    if (!failedJobOf(m_target).isEmpty() && m_target.kind != TabKind::Log) {
        const bool isBefore = (m_target.container + m_target.launch.image).endsWith(beforeStepSuffix);
        return (isBefore ? tr("Before the failure on %1") : tr("At the failure on %1")).arg(m_target.host);
    }
    switch (m_target.kind) {
    case TabKind::Host:
        return m_target.launch.image.isEmpty() ? m_target.host
                                               : tr("%1 on %2").arg(m_target.launch.image, m_target.host);
    case TabKind::Launch:
        return tr("%1 on %2").arg(m_target.launch.image, m_target.host);
    case TabKind::Log:
        return tr("Log of %1 on %2").arg(m_target.container, m_target.host);
    case TabKind::Container:
        break;
    }
    return (m_target.asRoot ? tr("%1 on %2, as root") : tr("%1 on %2")).arg(m_target.container, m_target.host);
}

ShellTarget ShellTab::twin() const
{
    ShellTarget target = m_target;
    target.launch = target.kind == TabKind::Launch ? target.launch : LaunchRequest();
    target.seenRunning = m_channel && target.kind == TabKind::Container;
    target.kind = target.kind == TabKind::Log ? TabKind::Container : target.kind;
    return target;
}

std::function<QStringList(const std::stop_token&)> ShellTab::programsAtRisk() const
{
    if (!m_fleeting || m_target.kind == TabKind::Log) {
        return {};
    }
    if (m_target.kind == TabKind::Launch) {
        return [](const std::stop_token&) { return QStringList{tr("a Slurm allocation with all its work")}; };
    }
    return [host = *m_fleeting, shell = m_shell, request = ShellRequest{m_target.container, m_target.asRoot}](
               const std::stop_token& stop) { return shell.programs(host, request, stop); };
}

void ShellTab::resume(const KeptShell& shell)
{
    m_shell = shell;
    m_reconnection.expectShell();
    open();
}

void ShellTab::hurry()
{
    if (m_reconnection.isResuming()) {
        open();
    }
}

void ShellTab::open()
{
    m_retry.stop();
    if (std::exchange(m_busy, true)) {
        return;
    }
    if (!m_reconnection.hasFailed()) {
        // A banner that came and went would resize the terminal twice, so it waits to see if it is needed.
        QTimer::singleShot(400, this, [this] {
            if (m_busy && !m_channel && !m_reconnection.hasFailed()) {
                m_banner->showMessage(Tone::Busy, m_target.kind == TabKind::Launch ? tr("Starting a container…")
                                                                                   : tr("Connecting…"));
            }
        });
        m_banner->hide();
    }
    const auto work = [this, &services = m_services, target = m_target, shell = m_shell,
                       size = view().terminal().size(), visit = m_reconnection.nextVisit()](const TaskContext& task) {
        try {
            const int status = target.kind == TabKind::Log ? runLog(this, services, target, task)
                                                           : runShell(this, services, target, shell, size, visit, task);
            task.post([this, status] { finish(status); });
        } catch (const GpusTaken& taken) {
            task.post([this, taken] { askAboutGpus(taken); });
        } catch (const LargeSync& large) {
            task.post([this, large] { askAboutSync(large); });
        } catch (const Unreachable& error) {
            task.post([this, error] { fail(error, true); });
        }
    };
    m_target.seenRunning = m_target.startsForeign = false;
    startWorker(this, work, [this](const Error& error) { fail(error, false); });
}

int ShellTab::runShell(ShellTab* tab, Services& services, const ShellTarget& target, const KeptShell& shell,
                       TerminalSize size, Visit visit, const TaskContext& task)
{
    const ShellAccess access = reachShell(services, target, size, visit, task.stop());
    const HostSession& host = access.host;
    task.post([tab, access] { tab->adopt(access); });
    task.postAndWait([tab] { Q_EMIT tab->shellNamed(); });
    const KeptShell::Attached attached = shell.attach(host, access.request, task.stop());
    task.post([tab, host, attached] { tab->join(host, attached.channel, attached.start); });
    Output output;
    while (!output.status) {
        output = attached.channel->read(task.stop());
        task.postAndWait([tab, bytes = output.out + output.err] { tab->view().terminal().feed(bytes); });
    }
    if (attached.start != KeptShell::Start::Plain) {
        if (const std::optional<QByteArray> lines = shell.finish(*host.connection, task.stop())) {
            task.post([tab, lines] { tab->showLastWords(*lines); });
        } else {
            throw Error(tr("This tab has lost its shell."),
                        tr("Its tmux server has ended, or another terminal has attached to it."));
        }
    }
    return *output.status;
}

int ShellTab::runLog(ShellTab* tab, Services& services, const ShellTarget& target, const TaskContext& task)
{
    const HostSession host = probeHostOnce(services, target.host, task.stop());
    const Container container = findContainer(host, target.container, Whose::Anyones, task.stop());
    const Channel channel = openContainerLog(host, container, true);
    channel->closeInput();
    task.post([tab, host, channel, container] {
        tab->join(host, channel, KeptShell::Start::Plain);
        tab->showLastWords({});
        if (container.isOurs) {
            tab->m_banner->showMessage(
                Tone::Info, {},
                tr("This is the container's own log, as docker logs shows it. What you run in a shell is not in it."));
        }
    });
    LogFilter filter;
    for (;;) {
        const Output output = channel->read(task.stop());
        task.postAndWait(
            [tab, bytes = filter.feed(output.out).replace('\n', "\r\n")] { tab->view().terminal().feed(bytes); });
        if (output.status) {
            return *output.status;
        }
    }
}

void ShellTab::adopt(const ShellAccess& access)
{
    if (!access.syncedFolder.isEmpty()) {
        m_target.launch.options.sync = access.syncedFolder;
        m_workFolder = syncedCopyOf(access.syncedFolder);
    }
    m_sync->follow(m_services, m_target.host, m_target.launch.options.sync.value_or(QString()));
    if (access.onNode) {
        m_target.allocation = access.onNode->name;
        m_target.launch.options.ports = QMap<int, int>(access.onNode->ports).keys();
    }
    if (access.launched) {
        m_target = {.host = m_target.host,
                    .container = access.launched->container,
                    .asRoot = m_target.asRoot,
                    .command = m_target.command};
        m_notice->follow(*access.launched);
    } else if (!access.notes.isEmpty()) {
        m_notice->showNotes(access.notes);
    }
}

void ShellTab::join(const HostSession& host, const Channel& channel, KeptShell::Start start)
{
    const bool wasResuming = m_reconnection.isResuming();
    const bool wasLost = m_reconnection.arrive();
    // Where systemd ends a user's processes at logout, it ends tmux too.
    m_fleeting =
        start == KeptShell::Start::Plain || host.facts.account.killedAtLogout ? std::optional(host) : std::nullopt;
    if (start == KeptShell::Start::Plain) {
        Q_EMIT shellIsNotKept();
    }
    if (wasResuming && start != KeptShell::Start::Resumed) {
        m_target.launch = {};
    }
    m_channel = channel;
    m_keeper = start == KeptShell::Start::Plain ? nullptr : host.connection;
    m_banner->hide();
    if (start != KeptShell::Start::Resumed) {
        view().terminal().startFreshScreen();
    }
    if (wasLost && start != KeptShell::Start::Resumed && m_target.kind != TabKind::Log) {
        m_banner->showMessage(
            Tone::Warning, tr("Reconnected, but this is a new shell."),
            start == KeptShell::Start::Plain
                ? tr("Programs of the old one may still run. With tmux on %1, you would be back in it.")
                      .arg(m_target.host)
                : tr("The earlier one ended meanwhile."));
    }
    m_channel->resize(view().terminal().size());
    if (!m_target.container.isEmpty()) {
        QTimer::singleShot(300, this, [this, host] { showContainer(host); });
    } else if (!m_target.allocation.isEmpty()) {
        m_links->showContainer(host.facts, containerOfJob(m_target.host, m_target.allocation,
                                                          m_target.launch.options.ports.value_or(QList<int>())));
        m_links->show();
        m_links->openTunnels();
    }
    Q_EMIT opened();
}

void ShellTab::showContainer(const HostSession& host)
{
    const auto show = [this, facts = host.facts](const Container& container) {
        m_workFolder = container.workFolder;
        if (m_target.kind == TabKind::Container) {
            m_sync->follow(m_services, m_target.host, findSyncedFolder(m_services.folders, container.syncId));
        }
        m_links->showContainer(facts, container);
        m_links->show();
        m_rootShell->setHidden(m_target.asRoot || (container.isOurs && facts.actsAsRootInside()));
        if (container.isOurs) {
            m_links->openTunnels();
        }
    };
    startTask(
        this,
        [host, name = m_target.container](const TaskContext& task) {
            return findContainer(host, name, Whose::Anyones, task.stop());
        },
        show, [](const Error&) {}); // The shell itself tells of whatever went wrong.
}

void ShellTab::fetchHistory()
{
    m_fetching.cancel();
    if (const std::shared_ptr<Connection> connection = m_keeper.lock()) {
        m_fetching = startTask(
            this,
            [connection, shell = m_shell](const TaskContext& task) { return shell.history(*connection, task.stop()); },
            [this](const std::optional<QByteArray>& lines) {
                if (lines) {
                    view().terminal().replaceScrollback(*lines);
                }
            },
            [](const Error&) {});
    }
}

// They take the place of all that the terminal holds: tmux clears the screen as it leaves.
void ShellTab::showLastWords(const QByteArray& lines)
{
    TerminalScreen& terminal = view().terminal();
    terminal.resetModes();
    terminal.feed("\x1b[H\x1b[2J");
    terminal.replaceScrollback({});
    if (!lines.isEmpty()) {
        terminal.feed(lines.trimmed().replace('\n', "\r\n") + "\x1b[m\r\n");
    }
}

void ShellTab::closeTunnels()
{
    if (!std::exchange(m_target.allocation, {}).isEmpty()) {
        m_links->closeTunnels();
        m_links->hide();
    }
}

void ShellTab::finish(int status)
{
    constexpr int killedStatus = 137;
    closeTunnels();
    leave();
    Q_EMIT shellIsNotKept();
    m_shell = {};
    m_target.launch = m_target.kind == TabKind::Launch ? m_target.launch : LaunchRequest();
    if (m_target.kind == TabKind::Log) {
        m_banner->showMessage(Tone::Info,
                              status == 0 ? tr("The container has stopped.") : tr("The log could not be read."));
        offerOpening(tr("Read it again"));
    } else if (status == killedStatus && isRunContainer(m_target.container)) {
        m_banner->showMessage(Tone::Info, tr("The run has ended, and its container with it."),
                              tr("On the Runs page, Open a shell in it starts a new one with its code and outputs."));
    } else {
        const bool killed = status == killedStatus && m_target.kind == TabKind::Container;
        m_banner->showMessage(
            Tone::Info, killed ? tr("The shell was killed, or its container was stopped.") : tr("The shell has ended."),
            m_target.kind == TabKind::Launch ? tr("A new one asks Slurm for GPUs again.") : QString());
        offerOpening(tr("Open a new shell"));
        if (view().hasFocus()) {
            m_banner->findChildren<QPushButton*>().back()->setFocus(); // The terminal would keep Tab to itself.
        }
    }
    Q_EMIT ended();
}

void ShellTab::fail(const Error& error, bool mayPass)
{
    const bool hasFailedBefore = m_reconnection.hasFailed();
    const std::optional<std::chrono::seconds> wait = m_reconnection.fail(mayPass, m_channel != nullptr);
    leave();
    if (!wait) {
        m_banner->showError(error);
        offerOpening(tr("Try again"));
        return;
    }
    m_banner->showMessage(Tone::Busy, tr("The connection to %1 was lost. Reconnecting…").arg(m_target.host),
                          hasFailedBefore ? error.summary() : QString());
    offerOpening(tr("Try now"));
    m_retry.start(*wait);
}

void ShellTab::askAboutGpus(const Error& taken)
{
    leave();
    m_banner->showMessage(Tone::Warning, taken.summary(), taken.advice());
    const auto offer = [this](const QString& name, const QString& text, const QString& gpus, bool shares) {
        m_banner->addButton(name, text, this, [this, gpus, shares] {
            m_target.launch.agreesToShare = shares;
            m_target.launch.options.gpus = gpus;
            setFocus();
            open();
        });
    };
    offer("shareGpus", tr("Share"), m_target.launch.options.gpus, true);
    offer("takeFreeGpus", tr("Take free GPUs"), discreteGpus, false);
    offer("launchWithoutGpus", tr("Launch without GPUs"), "none", false);
}

void ShellTab::askAboutSync(const Error& large)
{
    leave();
    m_banner->showMessage(Tone::Warning, large.summary(), large.advice());
    const auto offer = [this](const QString& name, const QString& text, bool agrees) {
        m_banner->addButton(name, text, this, [this, agrees] {
            m_target.launch.agreesToSync = agrees;
            m_target.launch.options.sync = agrees ? m_target.launch.options.sync : QString();
            setFocus();
            open();
        });
    };
    offer("syncAnyway", tr("Send it"), true);
    offer("launchWithoutSync", tr("Launch without it"), false);
}

void ShellTab::leave()
{
    m_busy = false;
    m_channel.reset();
    m_keeper.reset();
    m_fleeting.reset();
    m_fetching.cancel();
    view().terminal().resetModes();
}

void ShellTab::offerOpening(const QString& verb)
{
    m_banner->addButton("reopenShell", verb, this, [this] {
        setFocus();
        m_reconnection.noteRequest();
        open();
    });
}

} // namespace rockyard
