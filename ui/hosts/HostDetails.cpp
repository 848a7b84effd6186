#include "ui/hosts/HostDetails.h"

#include "core/backends/Scheduler.h"
#include "core/inventory/Inventory.h"
#include "ui/hosts/DiskDialog.h"

#include <QApplication>
#include <QClipboard>

namespace rockyard {
namespace {

Banner* makeIssueBanner(const HealthIssue& issue)
{
    auto* banner = new Banner("issue-" + issue.id);
    banner->setContent(issue.blocks ? Tone::Bad : Tone::Warning, issue.summary, issue.advice, issue.detail);
    if (!issue.fix.isEmpty()) {
        QPushButton* copy = makeButton("copyFix-" + issue.id, HostDetails::tr("Copy"), "copy");
        QObject::connect(copy, &QPushButton::clicked, copy, [copy, fix = issue.fix] {
            QApplication::clipboard()->setText(fix);
            copy->setText(HostDetails::tr("Copied"));
        });
        QLabel* command = makeParagraph(issue.fix, TextStyle::Code);
        command->setProperty("role", "command");
        banner->addControls({command, copy}, command);
    }
    return banner;
}

} // namespace

HostDetails::HostDetails(Services& services, HostBoard& board) : m_services(services), m_board(board)
{
    makeColumn(m_health, {})->setSpacing(10);
    m_health->hide();
    m_grid->setSpacing(10);
    QVBoxLayout* layout = makeColumn(this, {m_state, m_notice, m_health, m_cluster, m_grid});
    layout->setSpacing(8);
    layout->addStretch();
    m_notice->allowDismissing();
    connect(m_cluster, &ClusterPanel::clusterRead, &board, &HostBoard::recordCluster);

    connect(m_state, &LoginPanel::notKept, this,
            [this](const QString& reason) { m_notice->showMessage(Tone::Info, reason); });
    connect(m_state, &LoginPanel::asked, this,
            [this](const LoginQuestion& question) { m_board.recordQuestion(m_hostName, question); });
    connect(m_state, &LoginPanel::succeeded, this, [this] {
        m_shownState.clear();
        Q_EMIT loggedIn();
        m_board.probeAfterLogin(m_hostName);
    });
}

void HostDetails::showHost(const HostBoard::Entry& entry)
{
    if (std::exchange(m_hostName, entry.host.name) != entry.host.name) {
        m_notice->hide();
        m_state->cancel();
        m_shownState.clear();
    }
    const ProbeResult& result = entry.result;
    const QString state = QString("%1 %2 %3")
                              .arg(entry.probeNumber)
                              .arg(result.facts != nullptr)
                              .arg(result.error && (result.unreachable || !entry.probing) ? result.error->what() : "");
    if (std::exchange(m_shownState, state) != state && !(m_state->isRunning() && result.question && entry.probing)) {
        m_state->cancel();
        showState(entry);
    }
    showHealth(entry);
    showGpus(entry);
    m_cluster->showHost(entry);
}

void HostDetails::addBelowFindings(QWidget* widget)
{
    static_cast<QVBoxLayout*>(layout())->insertWidget(layout()->indexOf(m_cluster), widget);
}

void HostDetails::focusQuestion()
{
    if (QWidget* control = m_state->focusProxy(); control && control->isVisible()) {
        control->setFocus();
    }
}

void HostDetails::showState(const HostBoard::Entry& entry)
{
    const ProbeResult& result = entry.result;
    if (!result.facts && entry.probing && !result.unreachable) {
        m_state->showMessage(Tone::Busy, tr("Connecting to %1…").arg(m_hostName));
    } else if (result.question) {
        m_state->offer(*result.question, [&services = m_services, name = m_hostName](const Prompter& prompter,
                                                                                     const std::stop_token& stop) {
            connectTo(services, name, stop, prompter);
        });
    } else if (const auto& error = result.error) {
        m_state->showMessage(Tone::Bad, error->summary(),
                             error->advice() + (result.unreachable ? tr(" Rockyard keeps trying.") : QString()),
                             error->detail());
    } else if (result.login.usedPassword && result.login.keyFingerprint.isEmpty()) {
        m_state->showMessage(Tone::Info, tr("You are logged in with a password."),
                             tr("Install a key, and Rockyard reconnects by itself."));
        QPushButton* install = makePrimaryButton("offerKey", tr("Install a key…"), "key");
        connect(install, &QPushButton::clicked, this, [this] { Q_EMIT keyInstallRequested(m_hostName); });
        m_state->addControls({install});
    } else if (result.facts && result.facts->mayBeLoginNode()) {
        offerSlurm(entry.host);
    } else if (result.facts && result.facts->hasOnlyWslGpus()) {
        m_state->showMessage(Tone::Info, tr("Under WSL2, containers reach the GPUs through Windows."),
                             tr("They can't be listed from here, so name their targets in your recipes."));
    } else if (result.facts && result.facts->gpus.empty() && entry.isReady() && !schedulerOf(entry.host).allocates()) {
        m_state->showMessage(
            Tone::Info,
            entry.host.isLocal() ? tr("This computer has no GPU to compute on.")
                                 : tr("This host has no GPU to compute on."),
            tr("Images still build and launch here. Their containers can compile GPU code, but not run it."));
    } else {
        m_state->hide();
    }
}

void HostDetails::offerSlurm(const Host& host)
{
    m_state->showMessage(Tone::Info, tr("This host has Slurm."),
                         tr("As a login node, it sends builds and shells to the cluster's compute nodes."));
    QPushButton* use = makePrimaryButton("useAsLoginNode", tr("Use it as a login node"));
    connect(use, &QPushButton::clicked, this, [this, host] {
        Host changed = host;
        changed.slurm = true;
        startTask(
            this, [&services = m_services, host, changed](const TaskContext&) { updateHost(services, host, changed); },
            [this] { m_board.reload(); }, m_notice->errorHandler());
    });
    m_state->addControls({use});
}

void HostDetails::showHealth(const HostBoard::Entry& entry)
{
    std::vector<HealthIssue> issues = entry.result.health;
    if (const auto reservation = checkReservation(entry.host, QDateTime::currentDateTimeUtc())) {
        issues.push_back(*reservation);
    }
    QStringList texts;
    std::ranges::transform(issues, std::back_inserter(texts),
                           [](const HealthIssue& issue) { return issue.summary + issue.fix; });
    if (std::exchange(m_shownHealth, texts) == texts) {
        return;
    }
    clearLayout(m_health->layout());
    for (const HealthIssue& issue : issues) {
        Banner* banner = makeIssueBanner(issue);
        if (issue.id == "low-disk" || issue.id == "low-inodes") {
            banner->addButton("freeSpace", tr("Free disk space…"), this,
                              [this] { openDialog(new DiskDialog(m_services, m_hostName, this)); });
        }
        m_health->layout()->addWidget(banner);
        banner->show();
    }
    m_health->setHidden(issues.empty());
}

void HostDetails::showGpus(const HostBoard::Entry& entry)
{
    const std::vector<GpuParts> gpus = entry.result.facts ? entry.result.facts->wholeGpus() : std::vector<GpuParts>();
    QStringList shape;
    for (const GpuParts& parts : gpus) {
        for (const Gpu& gpu : parts) {
            shape << gpu.name + gpu.pci + gpu.device + gpu.partitionMode + QString::number(gpu.memoryBytes);
        }
    }
    if (std::exchange(m_shownGpus, shape) != shape) {
        clearLayout(m_grid);
        m_cards.clear();
        std::ranges::transform(gpus, std::back_inserter(m_cards),
                               [](const GpuParts& parts) { return new GpuCard(parts); });
        m_columns = 0;
        arrangeCards();
    }
    for (std::size_t place = 0; place < gpus.size(); ++place) {
        const auto history = entry.history.find(m_cards[place]->pci());
        m_cards[place]->showUse(entry.result.use.of(gpus[place].front()),
                                history == entry.history.end() ? UseHistory() : history->second);
    }
}

void HostDetails::resizeEvent(QResizeEvent* /*event*/)
{
    arrangeCards();
}

void HostDetails::arrangeCards()
{
    constexpr int mostColumns = 4;
    const int columns = std::clamp(width() / (fontMetrics().averageCharWidth() * 40), 1, mostColumns);
    if (std::exchange(m_columns, columns) == columns) {
        return;
    }
    for (int column = 0; column < mostColumns; ++column) {
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);
    }
    int place = 0;
    for (GpuCard* card : m_cards) {
        m_grid->removeWidget(card);
        m_grid->addWidget(card, place / columns, place % columns);
        ++place;
    }
}

} // namespace rockyard
