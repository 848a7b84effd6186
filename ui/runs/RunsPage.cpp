#include "ui/runs/RunsPage.h"

#include "core/base/Notification.h"
#include "core/files/FolderSync.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Submissions.h"
#include "core/runs/Submit.h"
#include "ui/runs/FetchBanner.h"
#include "ui/runs/NetworkDialog.h"
#include "ui/runs/RunSheet.h"
#include "ui/widgets/Offers.h"
#include "ui/widgets/Toasts.h"

#include <QApplication>

namespace rockyard {
namespace {

enum RunsContent { NoRuns, RunLists, NoRunMatches };

bool matchesSearch(const Submission& runs, const QString& text)
{
    return text.isEmpty() || std::ranges::any_of(runs, [&text](const Job& job) {
               return Row{{},
                          {{describeCommand(job.run)},
                           {describeValues(job.run.varied)},
                           {job.host},
                           {job.run.image},
                           {job.id},
                           {runStateName(job)}}}
                   .matches(text);
           });
}

} // namespace

RunsPage::RunsPage(Services& services, HostBoard& hosts, JobBoard& jobs, TerminalTabs& terminals,
                   Preferences& preferences)
    : m_services(services), m_hosts(hosts), m_jobs(jobs), m_preferences(preferences),
      m_details(new RunDetails(services, hosts, terminals, *m_notice, this))
{
    QPushButton* refresh = onClick(makeButton("refreshRuns", tr("Refresh"), "refresh"), &hosts, &HostBoard::probeAll);
    refresh->setToolTip(tr("Ask the hosts for runs that other computers started (F5)"));
    QPushButton* network = onClick(makeButton("testNetwork", tr("Test the network…"), "link"), this,
                                   [this] { openDialog(new NetworkDialog(m_services, m_hosts, {}, this)); });
    QVBoxLayout* page = startPage(this, tr("Runs"), {m_search, refresh, network, makeNewRunButton("newRun", false)});
    QSplitter* splitter = makeSplitter("runDivider", Qt::Vertical, m_table, m_details, {3200, 6800});
    m_content->addWidget(makeEmptyState(
        "runs", tr("No runs yet"),
        tr("A run is a command in a container of its own. It waits for free GPUs, and goes on if you close Rockyard."),
        makeNewRunButton("firstRun", true)));
    m_content->addWidget(splitter);
    m_content->addWidget(
        makeEmptyState("runs", tr("No run matches"), tr("Search for a command, a host, an image, an id or a state."),
                       onClick(makeButton("showAllRuns", tr("Show all runs")), m_search, &QLineEdit::clear)));
    m_search->setMinimumWidth(fontMetrics().averageCharWidth() * 32);
    makeClearable(m_search);
    m_notice->keepLow();
    m_notice->allowDismissing();
    page->addWidget(m_content, 1);
    floatOver(this, m_notice);
    addRowMenu(m_table, m_details->header());
    setFocusProxy(m_table);
    const auto useOf = [this](const QString& id) {
        const Submission* runs = find(id);
        return runs && !isSweep(*runs) ? leadOf(*runs).run.use : std::vector<RunSample>();
    };
    m_table->setItemDelegateForColumn(static_cast<int>(submissionHeadings().size()) - 1,
                                      new UsePlotDelegate(useOf, this));
    m_table->allowSorting();

    m_toSelect = preferences.value("watchedRun").toString();
    connect(m_search, &QLineEdit::textChanged, this, &RunsPage::showRuns);
    connect(m_table, &RowTable::selectedKeyChanged, this, &RunsPage::showSelected);
    connect(m_table, &RowTable::pressed, this, [this] { m_hasChosenMeanwhile = true; });
    connect(&jobs, &JobBoard::changed, this, &RunsPage::showRuns);
    connect(&jobs, &JobBoard::ended, this, &RunsPage::announceEnd);
    connect(&jobs, &JobBoard::failed, m_notice, &Banner::showError);
    connect(m_details, &RunDetails::jobChanged, &jobs, &JobBoard::take);
    connect(&jobs, &JobBoard::ended, this,
            [&terminals](const Job& job) { terminals.ports().close(containerOfRun(job)); });
    connect(m_details, &RunDetails::fetchRequested, this, [this](const std::vector<Job>& runs, const QString& folder) {
        for (FetchBanner* earlier : findChildren<FetchBanner*>()) {
            if (!earlier->isRunning()) {
                earlier->deleteLater();
            }
        }
        floatOver(this, new FetchBanner(m_services, runs, folder));
    });
    connect(m_details, &RunDetails::jobsChanged, &jobs, &JobBoard::reload);
    connect(m_details, &RunDetails::repeatRequested, this,
            [this](const RunRequest& request, bool editsFirst) { editsFirst ? openSheet(request) : submit(request); });
}

void RunsPage::showEvent(QShowEvent* /*event*/)
{
    showRuns();
}

QPushButton* RunsPage::makeNewRunButton(const QString& objectName, bool primary)
{
    QPushButton* button = (primary ? makePrimaryButton : makeButton)(objectName, tr("New run…"), "add");
    auto* menu = named(objectName + "Hosts", new QMenu(button));
    return onClick(button, this, [this, button, menu] {
        menu->clear();
        for (const QString& name : m_hosts.namesOf(&HostBoard::Entry::isReady)) {
            menu->addAction(tr("On %1…").arg(name).replace('&', "&&"), this, [this, name] {
                if (const auto last = m_lastRuns.find(name); last != m_lastRuns.end()) {
                    openSheet(last->second);
                } else {
                    Q_EMIT newRunRequested(name);
                }
            });
        }
        if (menu->isEmpty()) {
            m_notice->showMessage(Tone::Info, tr("No host is ready."), tr("The Hosts page says what each one lacks."));
        } else {
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        }
    });
}

void RunsPage::openSheet(const RunRequest& start, const QStringList& unsavedVariables)
{
    auto* sheet = openDialog(new RunSheet(m_services, m_hosts, start, unsavedVariables, window()));
    connect(sheet, &RunSheet::submitted, this, [this](const RunRequest& request) {
        m_lastRuns[request.launch.host] = {.launch = request.launch, .command = request.command};
    });
    connect(sheet, &RunSheet::submitted, this, &RunsPage::submit, Qt::QueuedConnection);
}

// NOLINTNEXTLINE(misc-no-recursion): only after the user's answer.
void RunsPage::submit(const RunRequest& request)
{
    auto* banner = new Banner("runStart");
    banner->keepLow();
    floatOver(this, banner);
    ++m_submitting;
    m_hasChosenMeanwhile = false;
    Q_EMIT submitted();
    const auto task = std::make_shared<Task>();
    const auto close = [banner] {
        banner->hide();
        banner->deleteLater();
    };
    const auto tell = [this, banner, task, close](const QString& text) {
        banner->showMessage(Tone::Busy, text);
        banner->addButton("stopSubmitting", tr("Stop"), this, [this, task, close] {
            task->cancel();
            --m_submitting;
            close();
        });
    };
    const auto fail = [this, banner, request, close](const Error& error, bool isLarge) {
        --m_submitting;
        banner->showError(error);
        banner->addButton("amendRun", isLarge ? tr("Send it") : tr("Edit the run…"), this, [=, this] {
            RunRequest next = request;
            next.launch.agreesToSync = isLarge;
            close();
            isLarge ? submit(next) : openSheet(next);
        });
        banner->addButton("dropRun", tr("Close"), this, close);
    };
    tell(tr("Submitting to %1…").arg(request.hosts().join(", ")));
    const auto work = [this, &services = m_services, request, tell, fail, close](const TaskContext& context) {
        try {
            const std::vector<Job> runs = submitRuns(
                services, request, [&](const QString& text) { context.post([tell, text] { tell(text); }); },
                context.stop());
            context.post([this, close, id = runs.front().run.submission] {
                --m_submitting;
                close();
                // After a long copy the user may be reading another run.
                if (!m_hasChosenMeanwhile) {
                    m_toSelect = id;
                    m_search->clear();
                }
                showRuns();
                m_jobs.reload();
            });
        } catch (const LargeSync& large) {
            context.post([fail, large] { fail(large, true); });
        }
    };
    *task = startWorker(banner, work, [fail](const Error& error) { fail(error, false); });
}

const Submission* RunsPage::find(const QString& id) const
{
    const auto found =
        std::ranges::find(m_submissions, id, [](const Submission& runs) { return runs.front().run.submission; });
    return found == m_submissions.end() ? nullptr : &*found;
}

void RunsPage::showRuns()
{
    // It would download the selected run's log for nobody.
    if (!isVisible()) {
        return;
    }
    m_submissions = groupRuns(m_jobs.jobsOf(runKind));
    std::vector<Row> rows;
    for (const Submission& runs : m_submissions) {
        if (matchesSearch(runs, m_search->text())) {
            rows.push_back(submissionRow(runs));
        }
    }
    const auto whenEmpty = m_submissions.empty() ? NoRuns : NoRunMatches;
    m_content->setCurrentIndex(rows.empty() ? whenEmpty : RunLists);
    m_content->currentWidget()->setVisible(m_jobs.isRead());
    m_table->setRows(std::move(rows));
    m_table->viewport()->update();
    if (find(m_toSelect)) {
        m_table->select(std::exchange(m_toSelect, {}));
    }
    showSelected();
}

void RunsPage::reveal(const Job& run)
{
    m_toSelect = run.run.submission;
    m_search->clear();
    showRuns();
}

void RunsPage::showSelected()
{
    if (const Submission* runs = find(m_table->selectedKey())) {
        m_details->showSubmission(*runs);
        // With the newest selected, the next start opens on whichever is the newest then.
        m_preferences.remember("watchedRun", runs == &m_submissions.front() ? QString() : m_table->selectedKey());
    }
}

// Once for all that were submitted together.
void RunsPage::announceEnd(const Job& job)
{
    if (job.kind == runKind && !isVisible()) {
        m_submissions = groupRuns(m_jobs.jobsOf(runKind));
    }
    const Submission* runs = job.kind == runKind ? find(job.run.submission) : nullptr;
    if (!runs || std::ranges::any_of(*runs, &Job::isRunning) || m_announced.contains(job.run.submission)) {
        return;
    }
    m_announced << job.run.submission;
    const Job& lead = leadOf(*runs);
    if (!m_preferences.announcesBuilds() || !job.partOf.isEmpty() ||
        (job.state == JobState::Cancelled && !firstFailureOf(*runs))) {
        return;
    }
    const QString command = submissionRow(*runs).cells.front().text;
    if (isSweep(*runs)) {
        notifyDesktop(tr("The sweep on %1 has ended").arg(lead.host), command + '\n' + countStates(*runs));
    } else {
        notifyDesktop(
            (lead.state == JobState::Succeeded ? tr("The run on %1 has succeeded") : tr("The run on %1 has failed"))
                .arg(lead.host),
            (command + '\n' + lead.diagnosis.value_or(Diagnosis()).summary).trimmed());
    }
    QApplication::alert(window());
}

} // namespace rockyard
