#include "ui/builds/JobFollower.h"

#include "core/backends/Backend.h"
#include "core/jobs/JobLog.h"
#include "core/logs/Diagnoser.h"

#include <atomic>

namespace rockyard {

JobFollower::JobFollower(Services& services, LogPanel& log, Banner& notice, QObject* parent)
    : QObject(parent), m_services(services), m_log(log), m_notice(notice)
{
    connect(&log, &LogPanel::failed, &notice, &Banner::showError);
    connect(&log, &LogPanel::saved, this,
            [this](const QString& path) { m_notice.showMessage(Tone::Good, {}, tr("Saved as %1.").arg(path)); });
    startTask(
        this,
        [folders = services.folders](const TaskContext&) {
            const Diagnoser diagnoser(folders);
            return std::pair(diagnoser.errorPattern(), diagnoser.warningPattern());
        },
        [this](const auto& patterns) { m_log.setProblemPatterns(patterns.first, patterns.second); },
        notice.errorHandler());
}

// The job's state is asked for on a thread of its own, so that the log never waits for it.
void JobFollower::follow(const Job& job)
{
    m_watcher.cancel();
    if (job.isRunning()) {
        const auto watch = [this, &services = m_services, job](const TaskContext& task) {
            watchJob(
                services, job, [&](const Job& now) { task.post([this, now] { Q_EMIT jobChanged(now); }); },
                [](const std::optional<Error>&) {}, task.stop());
        };
        m_watcher = startWorker(this, watch, [](const Error&) {}); // The log's follower meets the same trouble.
    }
    followLog(job);
}

void JobFollower::followLog(const Job& job)
{
    const bool errorsAreRed = job.kind == buildKind && abilitiesOf(job.build.builder).coloursErrors;
    m_follower.cancel();
    m_log.setLog(nullptr, errorsAreRed, {});
    m_endFetcher.cancel();
    if (constexpr qint64 longLogBytes = 4'000'000; job.logBytes > longLogBytes) {
        m_endFetcher = startTask(
            this,
            [&services = m_services, job](const TaskContext& task) { return fetchLogEnd(services, job, task.stop()); },
            [this, errorsAreRed, bytes = job.logBytes](const std::shared_ptr<const LogFile>& end) {
                m_log.showEndMeanwhile(end, errorsAreRed, bytes);
            },
            [](const Error&) {}); // The log's follower meets the same trouble.
    }
    const auto work = [this, &services = m_services, job, errorsAreRed](const TaskContext& task) {
        const std::shared_ptr<LogFile> log = openLogCopy(services, job);
        task.post([this, log, errorsAreRed, name = job.id + ".log"] {
            m_log.setLog(log, errorsAreRed, name);
            Q_EMIT logOpened();
        });
        // However fast the bytes come, the view hears of them at most every 25 ms.
        const auto isAnnounced = std::make_shared<std::atomic_bool>(false);
        const auto grew = [&] {
            if (!isAnnounced->exchange(true)) {
                task.post([this, isAnnounced] {
                    m_log.takeInNewRows();
                    QTimer::singleShot(25, this, [this, isAnnounced] {
                        *isAnnounced = false;
                        m_log.takeInNewRows();
                    });
                });
            }
        };
        const auto linkChanged = [&](const std::optional<Error>& problem) {
            task.post([this, problem] { showLink(problem); });
        };
        return followInto(services, job, *log, grew, linkChanged, task.stop());
    };
    const auto ended = [this](const Job& last) {
        m_log.takeInNewRows();
        Q_EMIT jobChanged(last);
        Q_EMIT logEnded();
    };
    m_follower = startTask(this, work, ended, [this, job](const Error& error) {
        m_notice.showError(error);
        m_notice.addButton("retryLog", tr("Try again"), this, [this, job] {
            m_notice.hide();
            follow(job);
        });
    });
}

void JobFollower::showLink(const std::optional<Error>& problem)
{
    if (problem) {
        m_notice.showMessage(Tone::Warning, problem->summary(),
                             tr("The job goes on. Its log resumes when the host is back."));
    } else {
        m_notice.hide();
    }
}

} // namespace rockyard
