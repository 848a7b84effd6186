#include "core/files/LiveSync.h"

#include "core/base/Task.h"
#include "core/files/Download.h"
#include "core/files/FolderWatch.h"
#include "core/files/SyncedFolders.h"
#include "core/inventory/Inventory.h"

namespace rockyard {
namespace {

using namespace std::chrono_literals;

class LiveSync {
public:
    LiveSync(Services& services, const SyncRequest& request, std::function<void(const SyncStatus&)> report,
             std::stop_token stop)
        : m_services(services), m_host(request.host), m_sync(services.folders, request), m_report(std::move(report)),
          m_stop(std::move(stop))
    {
    }

    void step()
    {
        try {
            m_watch.wait(m_nextWhole, m_stop);
            if (m_watch.takeUpheaval()) {
                wantWholePass();
            }
            if (const Paths files = m_watch.takeFiles(); !files.empty() && !m_status.problem) {
                syncSome(files);
            }
            if (Clock::now() >= m_nextWhole) {
                syncWhole();
            }
        } catch (const LargeSync&) {
            throw;
        } catch (const Error& problem) {
            const bool isNews = !m_status.problem || m_status.problem->summary() != problem.summary();
            m_status.problem = problem;
            m_status.files.sent = m_status.files.deleted = {};
            if (isNews) {
                tell(SyncStatus::State::Paused);
            }
            sleepFor(std::min(1s * ++m_failures, 10s), m_stop);
            m_nextWhole = Clock::now();
        }
    }

private:
    // Deletions wait for this, so that a folder which is being emptied is seen as empty, and not as smaller.
    static constexpr auto calm = 400ms;

    bool isCalm() const { return Clock::now() >= m_watch.lastDeletion() + calm; }

    void wantWholePass() { m_nextWhole = std::min(m_nextWhole, std::max(Clock::now(), m_watch.lastDeletion() + calm)); }

    void tell(SyncStatus::State state)
    {
        m_status.state = state;
        m_report(m_status);
    }

    SyncResult run(FolderSync::Pass pass)
    {
        pass.count = [this](qint64) {
            if (m_status.state == SyncStatus::State::Synced) {
                tell(SyncStatus::State::Sending);
            }
        };
        SyncResult result = m_sync.run(connectTo(m_services, m_host, m_stop), pass, m_stop);
        if (m_sync.needsWholePass()) {
            wantWholePass();
        }
        return result;
    }

    void finish(SyncResult result)
    {
        const bool isNews = m_status.state != SyncStatus::State::Synced || !result.sent.empty() ||
                            !result.deleted.empty() || result.kept != m_status.files.kept ||
                            result.skipped != m_status.files.skipped;
        m_status.files = std::move(result);
        m_status.problem.reset();
        m_failures = 0;
        if (isNews) {
            tell(SyncStatus::State::Synced);
        }
    }

    void syncSome(const Paths& files)
    {
        SyncResult result = run({.scope = files});
        std::ranges::set_difference(m_status.files.kept, files, std::back_inserter(result.kept));
        std::ranges::sort(result.kept);
        result.skipped = m_status.files.skipped;
        finish(std::move(result));
    }

    // It also finds what the host has changed, and stands in where the kernel reports no changes.
    void syncWhole()
    {
        const auto start = Clock::now();
        m_nextWhole = Clock::time_point::max();
        SyncResult result = run({.mayDelete = [this] {
            m_watch.wait(Clock::now(), m_stop);
            return isCalm();
        }});
        const auto took = result.sent.empty() ? Clock::now() - start : Clock::duration();
        Clock::duration rest{};
        if (!m_watch.cover(m_sync.root(), result.skipped, m_stop)) {
            rest =
                m_watch.works() ? std::max<Clock::duration>(15s, took * 30) : std::max<Clock::duration>(1s, took * 3);
        }
        m_nextWhole = std::min(m_nextWhole, Clock::now() + rest);
        finish(std::move(result));
    }

    Services& m_services;
    const QString m_host;
    FolderSync m_sync;
    FolderWatch m_watch{[this](const std::string& path) { return m_sync.hasSent(path); }};
    const std::function<void(const SyncStatus&)> m_report;
    const std::stop_token m_stop;
    SyncStatus m_status;
    Clock::time_point m_nextWhole = Clock::now();
    int m_failures = 0;
};

} // namespace

void keepInSync(Services& services, const SyncRequest& request, const std::function<void(const SyncStatus&)>& report,
                const std::stop_token& stop)
{
    for (LiveSync sync(services, request, report, stop);;) {
        sync.step();
    }
}

void settleKeptFiles(Services& services, const SyncRequest& request, const Paths& paths, Winner winner,
                     const std::stop_token& stop)
{
    const std::shared_ptr<Connection> connection = connectTo(services, request.host, stop);
    const std::set<std::string> chosen(paths.begin(), paths.end());
    FolderSync sync(services.folders, request);
    const Paths kept = sync.run(connection, {}, stop).kept;
    for (const std::string& path : paths) {
        if (!std::ranges::binary_search(kept, path)) {
            throw Error(tr("%1 is not among the conflicting files.").arg(QString::fromStdString(path)),
                        tr("Name it as the sync lists it."));
        }
    }
    if (winner == Winner::Host) {
        downloadFiles({{connection}, request.target}, paths, requireLocalFolder(request.folder), stop);
    }
    const auto overrules = [&](const std::string& path) {
        return winner == Winner::ThisComputer && chosen.contains(path);
    };
    for (const std::string& path : sync.run(connection, {.overrules = overrules}, stop).kept) {
        if (chosen.contains(path)) {
            throw Error(tr("%1 is still in conflict: on %2 it can't be read, or something else is in its place.")
                            .arg(QString::fromStdString(path), request.host),
                        tr("Look at it in a shell there, and move it away."));
        }
    }
}

} // namespace rockyard
