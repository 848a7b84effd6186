#include "ui/runs/RunDetails.h"

#include "core/jobs/Jobs.h"
#include "core/runs/Outputs.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Submissions.h"
#include "ui/files/FilesDialog.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/Toasts.h"

#include <QStandardPaths>

namespace rockyard {
namespace {

enum RunTab { MembersTab, FactsTab, OutputsTab };

/// For a question, since the selection may have moved under the user.
QString nameRuns(const std::vector<Job>& runs)
{
    const Row row = submissionRow(runs);
    return RunDetails::tr("%1\nOn %2, submitted %3\n\n").arg(row.cells[0].text, row.cells[2].text, row.cells[5].text);
}

} // namespace

RunDetails::RunDetails(Services& services, const HostBoard& board, TerminalTabs& terminals, Banner& notice,
                       QWidget* page)
    : m_services(services), m_board(board), m_terminals(terminals), m_notice(notice),
      m_ports(new ContainerLinks(services, terminals.ports(), false)), m_outputs(new OutputList(services)),
      m_follower(new JobFollower(services, *m_log, *m_link, this))
{
    m_title->setObjectName("runTitle");
    floatOver(page, m_link);
    m_link->allowDismissing();
    m_again->hide();
    m_ports->hide();
    m_log->addShortcuts(page);
    m_again->setToolTip(tr("With your folder and the image as they are now"));
    m_fetch->setToolTip(tr("Into your Downloads folder"));
    makeColumn(m_memberArea, {}, QMargins(0, 6, 0, 0));
    m_tabs->addTab(m_memberArea, {});
    m_tabs->addTab(makeScrolling(m_facts), tr("Details"));
    m_tabs->addTab(m_outputs, tr("Outputs"));
    auto* news = new QWidget;
    makeColumn(news, {m_outcome, {m_log, 1}});
    QSplitter* splitter = makeSplitter("runLogDivider", Qt::Horizontal, m_tabs, news, {4200, 5800});
    splitter->setHandleWidth(12);
    m_header = makeHeader(m_title, {m_ports, makeMoreButton(), m_shell, m_fetch, m_cancel, m_again});
    shareOnePlace(m_cancel, m_again);
    makeColumn(this, {m_header, {splitter, 1}}, QMargins(0, 4, 0, 0))->setSpacing(6);

    connect(m_follower, &JobFollower::jobChanged, this, &RunDetails::jobChanged);
    connect(m_follower, &JobFollower::logEnded, this, [this] {
        if (m_log->isFollowing()) {
            showFailedLine();
        }
    });
    connect(m_ports, &ContainerLinks::failed, &notice, &Banner::showError);
    connect(m_outputs, &OutputList::counted, this, [this](int files) {
        m_tabs->setTabText(OutputsTab, files > 0 ? tr("Outputs (%1)").arg(files) : tr("Outputs"));
        m_fetch->setEnabled(files != 0);
    });
    connect(m_shell, &QPushButton::clicked, this, &RunDetails::openShell);
    connect(m_fetch, &QPushButton::clicked, this, [this] { fetch({m_job}, false); });
    connect(m_cancel, &QPushButton::clicked, this, [this] { cancel(team()); });
    connect(m_again, &QPushButton::clicked, this, [this] { repeat(CodeVersion::Current, false); });
}

QPushButton* RunDetails::makeMoreButton()
{
    QPushButton* more = makeButton("moreRunActions", tr("More…"));
    QMenu* menu = attachMenu(more, "runMenu");
    menu->addAction(tr("Edit and run again…"), this, [this] { repeat(CodeVersion::Current, true); });
    menu->addAction(tr("Run again with the same code and image"), this, [this] { repeat(CodeVersion::Same, false); });
    menu->addSeparator();
    menu->addAction(tr("Fetch its outputs to…"), this, [this] { fetch({m_job}, true); });
    menu->addAction(tr("Browse its folder…"), this,
                    [this] { openDialog(new FilesDialog(m_services, m_job.host, {}, m_job.run.folder, this)); });
    m_remove = markDangerous(menu->addAction(tr("Delete this run…"), this, [this] { remove(team()); }));
    m_sweepActions = {
        menu->addSeparator(),
        menu->addAction(tr("Fetch the outputs of the whole sweep…"), this, [this] { fetch(m_runs, true); }),
        markDangerous(menu->addAction(tr("Cancel the whole sweep…"), this, [this] { cancel(m_runs); }), "stop"),
        markDangerous(menu->addAction(tr("Delete the whole sweep…"), this, [this] { remove(m_runs); }))};
    return more;
}

void RunDetails::showSubmission(const Submission& runs)
{
    const bool isAnother = m_runs.empty() || m_runs.front().run.submission != runs.front().run.submission ||
                           (m_runs.size() == 1) != (runs.size() == 1);
    m_runs = runs;
    m_followsLead = m_followsLead || isAnother;
    showMembers(isAnother);
    const auto chosen = std::ranges::find(m_runs, m_job.id, &Job::id);
    // Of several hosts, the first failure comes to the front. A sweep does not change under its reader.
    const bool keeps = chosen != m_runs.end() && (!m_followsLead || isSweep(m_runs) || !firstFailureOf(m_runs));
    showJob(keeps ? *chosen : leadOf(m_runs));
    const QSignalBlocker quiet(m_members);
    if (m_members->selectedKey() != m_job.id) {
        m_members->select(m_job.id);
    }
}

void RunDetails::showMembers(bool isAnother)
{
    if (isAnother) {
        delete m_members;
        const QStringList headings = memberHeadings(m_runs);
        m_members = new RowTable("memberTable", tr("The runs that were submitted together"), headings);
        m_members->allowSorting();
        const auto useOf = [this](const QString& id) {
            const auto job = std::ranges::find(m_runs, id, &Job::id);
            return job == m_runs.end() ? std::vector<RunSample>() : job->run.use;
        };
        m_members->setItemDelegateForColumn(static_cast<int>(headings.size()) - 2,
                                            new UsePlotDelegate(useOf, m_members));
        m_memberArea->layout()->addWidget(m_members);
        connect(m_members, &RowTable::selectedKeyChanged, this, [this] {
            if (const auto job = std::ranges::find(m_runs, m_members->selectedKey(), &Job::id); job != m_runs.end()) {
                m_followsLead = false;
                showJob(*job);
            }
        });
        const bool wasOnMembers = m_tabs->currentIndex() == MembersTab;
        m_tabs->setTabVisible(MembersTab, m_runs.size() > 1);
        if (m_runs.size() > 1 || wasOnMembers) {
            m_tabs->setCurrentIndex(m_runs.size() > 1 ? MembersTab : FactsTab);
        }
    }
    m_tabs->setTabText(MembersTab, (isSweep(m_runs) ? tr("Sweep (%1)") : tr("Hosts (%1)")).arg(m_runs.size()));
    std::vector<Row> rows;
    std::ranges::transform(m_runs, std::back_inserter(rows), memberRow);
    const QSignalBlocker quiet(m_members);
    m_members->setRows(std::move(rows));
    m_members->viewport()->update();
}

void RunDetails::showJob(const Job& job)
{
    const bool isAnother = std::exchange(m_job, job).id != job.id;
    const QString subject = job.run.varied.isEmpty() ? shortImageName(job.run.image) : describeValues(job.run.varied);
    m_title->setText(tr("%1 on %2").arg(subject.simplified(), job.host));
    const bool isAtWork = std::ranges::any_of(team(), &Job::isRunning);
    m_cancel->setVisible(isAtWork);
    m_cancel->setEnabled(!m_cancelling.contains(job.id));
    m_again->setHidden(isAtWork);
    m_remove->setEnabled(!isAtWork);
    m_shell->setEnabled(!job.isQueued());
    m_shell->setToolTip(job.isRunning() ? tr("Beside the running command")
                                        : tr("In a new container, with the run's image, code and outputs"));
    for (QAction* action : m_sweepActions) {
        action->setVisible(isSweep(m_runs));
    }
    const bool isSweeping = std::ranges::any_of(m_runs, &Job::isRunning);
    m_sweepActions[2]->setEnabled(isSweeping);
    m_sweepActions[3]->setEnabled(!isSweeping);
    const HostBoard::Entry* host = m_board.find(job.host);
    m_ports->setVisible(job.isRunning() && !job.run.ports.isEmpty());
    m_ports->showContainer(host && host->result.facts ? *host->result.facts : HostFacts(), containerOfRun(job));
    m_facts->showJob(job);
    m_outputs->showJob(job);
    showOutcome();
    if (isAnother) {
        m_link->hide();
        m_follower->follow(job);
    }
}

void RunDetails::showOutcome()
{
    const Cell state = stateCell(m_job);
    QStringList texts{tr("%1 after %2").arg(state.text, formatDuration(m_job.seconds())), {}};
    if (m_job.isRunning() && m_cancelling.contains(m_job.id)) {
        texts = {tr("Cancelling. It has up to a minute to save its work."), {}};
    } else if (m_job.isRunning()) {
        texts[0] =
            m_job.isQueued() ? describeRunWait(m_job) : tr("Running for %1").arg(formatDuration(m_job.seconds()));
    } else if (m_job.diagnosis) {
        texts = {m_job.diagnosis->summary, m_job.diagnosis->advice};
    } else if (!m_job.run.beganAt.isValid()) {
        texts[0] = tr("%1 before it started").arg(state.text);
    }
    if (std::exchange(m_shownOutcome, texts) != texts) {
        m_outcome->showMessage(state.state, texts[0], texts[1]);
    }
}

void RunDetails::showFailedLine()
{
    if (m_job.diagnosis && m_job.diagnosis->row >= 0) {
        m_log->showRow(m_job.diagnosis->row);
    }
}

std::vector<Job> RunDetails::team() const
{
    std::vector<Job> parts;
    std::ranges::copy_if(m_runs, std::back_inserter(parts), [this](const Job& job) {
        return job.id == m_job.id || (!job.run.team.isEmpty() && job.run.team == m_job.run.team);
    });
    return parts;
}

void RunDetails::cancel(const std::vector<Job>& runs)
{
    const auto proceed = [this, runs] {
        for (const Job& job : runs) {
            m_cancelling << job.id;
        }
        showJob(Job(m_job));
        startTask(
            this, [&services = m_services, runs](const TaskContext& task) { cancelRuns(services, runs, task.stop()); },
            [this] { Q_EMIT jobsChanged(); },
            [this](const Error& error) {
                m_cancelling.clear();
                m_notice.showError(error);
            });
    };
    confirm(this, isSweep(runs) ? tr("Cancel the whole sweep?") : tr("Cancel this run?"),
            nameRuns(runs) +
                tr("What runs is interrupted, as by Ctrl-C, and has a minute to save its work. Logs and outputs stay."),
            isSweep(runs) ? tr("Cancel sweep") : tr("Cancel run"), proceed);
}

void RunDetails::remove(const std::vector<Job>& runs)
{
    const auto erase = [&services = m_services, runs](const TaskContext& task) {
        requireNoShellIn(services, runs, task.stop());
        for (const Job& job : runs) {
            removeJob(services, job, task.stop());
        }
    };
    const bool hasLeftFiles = std::ranges::any_of(runs, [](const Job& job) {
        return job.run.filesBesideCode > 0 || (job.run.code && job.state == JobState::Interrupted);
    });
    confirm(this, isSweep(runs) ? tr("Delete all %1 runs of this sweep?").arg(runs.size()) : tr("Delete this run?"),
            nameRuns(runs) + tr("Outputs and logs are deleted there. What you have fetched stays.") +
                (hasLeftFiles ? tr(" The files that it wrote beside its code go too, and Fetch does not bring those.")
                              : QString()),
            tr("Delete"),
            [this, erase] { startTask(this, erase, [this] { Q_EMIT jobsChanged(); }, m_notice.errorHandler()); });
}

void RunDetails::repeat(CodeVersion version, bool editsFirst)
{
    startTask(
        this,
        [&services = m_services, job = m_job, version](const TaskContext& task) {
            return requestToRunAgain(services, job, version, task.stop());
        },
        [this, editsFirst](const RunRequest& request) { Q_EMIT repeatRequested(request, editsFirst); },
        m_notice.errorHandler());
}

void RunDetails::openShell()
{
    startTask(
        this,
        [&services = m_services, job = m_job](const TaskContext& task) {
            return shellInRun(services, job, task.stop());
        },
        [this](const ShellTarget& target) { m_terminals.openShell(target); }, m_notice.errorHandler());
}

void RunDetails::fetch(const std::vector<Job>& runs, bool asksWhere)
{
    const auto fetchTo = [this, runs](const QString& folder) { Q_EMIT fetchRequested(runs, folder); };
    if (asksWhere) {
        chooseFolder(this, tr("Fetch the outputs to"), fetchTo);
    } else {
        fetchTo(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation) + "/rockyard/" + outputsName(m_job));
    }
}

} // namespace rockyard
