#include "ui/builds/FailureOpener.h"

#include "core/builds/Repeats.h"
#include "ui/builds/PatchDialog.h"

namespace rockyard {

FailureOpener::FailureOpener(Services& services, JobBoard& jobs, TerminalTabs& terminals, Banner& notice, QWidget* page)
    : QObject(page), m_services(services), m_jobs(jobs), m_terminals(terminals), m_notice(notice), m_page(page)
{
}

void FailureOpener::open(const Job& job, Moment moment)
{
    // A shorter wait is not worth a question.
    constexpr qint64 longSeconds = 20;
    const auto decide = [this, job, moment](const FailureState& state) {
        if (state.isReady || state.seconds < longSeconds) {
            makeAndOpen(job, moment, state);
            return;
        }
        propose(
            m_page, tr("Run the step again on %1, up to its failure?").arg(job.host),
            tr("A builder keeps nothing of a step that fails, so its half-built tree has to be made again. \"%1\" ran "
               "for "
               "%2 last time. The state before that step comes straight from the cache.")
                .arg(state.step, formatDuration(state.seconds)),
            tr("Run it again"), [this, job, state] { makeAndOpen(job, Moment::AtFailure, state); },
            tr("Open before the step"), [this, job] { open(job, Moment::BeforeStep); });
    };
    Task& task = m_tasks[failureContainerName(job.id, moment)];
    task.cancel();
    task = startTask(
        this,
        [&services = m_services, job, moment](const TaskContext& context) {
            return findFailureState(services, job, moment, context.stop());
        },
        decide, m_notice.errorHandler());
}

void FailureOpener::makeAndOpen(const Job& job, Moment moment, const FailureState& state)
{
    if (!state.isReady && moment == Moment::BeforeStep) {
        m_notice.showMessage(Tone::Busy, tr("Taking the state before \"%1\" from the cache…").arg(state.step));
    } else if (!state.isReady) {
        m_notice.showMessage(Tone::Busy, tr("Running \"%1\" again, up to its failure…").arg(state.step),
                             tr("It ran for %1 last time, and saving it comes on top. Its log is among the builds, and "
                                "the shell opens by itself.")
                                 .arg(formatDuration(std::max<qint64>(state.seconds, 1))));
        m_notice.addButton("shellBefore", tr("Open a shell before the step meanwhile"), this,
                           [this, job] { open(job, Moment::BeforeStep); });
    }
    const auto work = [this, &services = m_services, job, moment](const TaskContext& task) {
        const auto report = [&](const Job& maker) { task.post([this, maker] { m_jobs.take(maker); }); };
        return shellAtFailure(services, job, moment, report, task.stop());
    };
    m_tasks[failureContainerName(job.id, moment)] = startTask(
        this, work,
        [this](const ShellTarget& target) {
            m_notice.hide();
            m_jobs.reload();
            m_terminals.openShell(target);
        },
        m_notice.errorHandler());
}

void FailureOpener::keepPatch(const QString& jobId)
{
    auto* dialog = openDialog(new PatchDialog(m_services, jobId, m_page));
    connect(dialog, &PatchDialog::kept, this, &FailureOpener::offerRetry);
}

void FailureOpener::offerRetry(const Job& job, const QString& recipePath)
{
    Q_EMIT recipeSaved(recipePath);
    m_notice.showMessage(Tone::Good, tr("The recipe %1 has the patch now.").arg(job.build.lock.recipe));
    m_notice.addButton("retryPatched", tr("Build with it"), this, [this, job] {
        startTask(
            this, [folders = m_services.folders, job](const TaskContext&) { return retryOf(job, folders); },
            [this](BuildRequest request) {
                request.cautions.clear(); // The user knows of the edit.
                Q_EMIT buildRequested(request);
            },
            m_notice.errorHandler());
    });
}

} // namespace rockyard
