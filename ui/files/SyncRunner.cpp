#include "ui/files/SyncRunner.h"

#include "core/launch/SyncedLaunch.h"

namespace rockyard {

std::shared_ptr<SyncRunner> SyncRunner::shared(Services& services, const QString& host, const QString& folder)
{
    static std::map<QStringList, std::weak_ptr<SyncRunner>> runners;
    std::weak_ptr<SyncRunner>& known = runners[{services.folders.data, host, folder}];
    std::shared_ptr<SyncRunner> runner = known.lock();
    if (!runner) {
        runner = std::make_shared<SyncRunner>(services, syncRequestFor(host, folder));
        known = runner;
    }
    return runner;
}

SyncRunner::SyncRunner(Services& services, SyncRequest request) : m_services(services), m_request(std::move(request))
{
    start();
}

std::pair<Tone, QString> SyncRunner::brief() const
{
    const std::size_t kept = m_status.files.kept.size();
    switch (m_status.state) {
    case SyncStatus::State::Sending:
        return {Tone::Busy, tr("Sending")};
    case SyncStatus::State::Paused:
        return {m_status.problem ? Tone::Warning : Tone::Muted, tr("Paused")};
    case SyncStatus::State::Synced:
        break;
    }
    return kept == 0 ? std::pair(Tone::Good, tr("Synced"))
                     : std::pair(Tone::Warning, kept == 1 ? tr("1 conflict") : tr("%1 conflicts").arg(kept));
}

void SyncRunner::start()
{
    m_task.cancel();
    m_isHeld = false;
    m_status = {.files = m_status.files};
    Q_EMIT changed();
    const auto work = [this, &services = m_services, request = m_request](const TaskContext& task) {
        const auto report = [this, &task](const SyncStatus& status) {
            task.post([this, status] {
                m_status = status;
                Q_EMIT changed();
            });
        };
        keepInSync(services, request, report, task.stop());
    };
    m_task = startWorker(this, work, [this](const Error& problem) {
        pause();
        m_status.problem = problem;
        Q_EMIT changed();
    });
}

void SyncRunner::pause()
{
    m_task.cancel();
    m_isHeld = true;
    m_status.state = SyncStatus::State::Paused;
    m_status.problem.reset();
    Q_EMIT changed();
}

void SyncRunner::resume()
{
    m_request.agreesToSize = m_request.agreesToSize || m_status.problem.has_value();
    start();
}

void SyncRunner::settle(const Paths& paths, Winner winner, const ErrorHandler& failed)
{
    const auto work = [&services = m_services, request = m_request, paths, winner](const TaskContext& task) {
        settleKeptFiles(services, request, paths, winner, task.stop());
    };
    startTask(this, work, [this] { start(); }, failed);
}

} // namespace rockyard
