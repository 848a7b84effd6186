#include "ui/runs/FetchBanner.h"

#include "core/base/Text.h"
#include "core/runs/Outputs.h"

#include <QDesktopServices>
#include <QElapsedTimer>
#include <QUrl>

namespace rockyard {

FetchBanner::FetchBanner(Services& services, std::vector<Job> runs, QString folder)
    : Banner("runFetch"), m_services(services), m_runs(std::move(runs)), m_folder(std::move(folder))
{
    keepLow();
    QMetaObject::invokeMethod(this, [this] { fetchFrom(0, false); }, Qt::QueuedConnection);
}

void FetchBanner::fetchFrom(std::size_t first, bool replacesInFirst)
{
    m_isRunning = true;
    showProgress(tr("Fetching to %1…").arg(m_folder));
    const auto work = [this, &services = m_services, runs = m_runs, folder = m_folder, first,
                       replacesInFirst](const TaskContext& task) {
        QElapsedTimer shown;
        shown.start();
        const auto progress = [&](qint64 done, qint64 total) {
            if (shown.hasExpired(1000)) {
                shown.restart();
                task.post([this, done, total] {
                    showProgress(tr("Fetching to %1: %2 of %3").arg(m_folder, formatBytes(done), formatBytes(total)));
                });
            }
        };
        std::size_t next = first;
        try {
            for (; next < runs.size(); ++next) {
                const QString own = runs.size() > 1 ? folder + '/' + outputsName(runs[next]) : folder;
                const Transfer transfer =
                    fetchOutputs(services, runs[next], own, replacesInFirst && next == first, progress, task.stop());
                task.post([this, skipped = shownPaths(transfer.skipped)] { m_skipped << skipped; });
            }
            task.post([this] { showEnd(); });
        } catch (const WouldOverwrite& taken) {
            task.post([this, taken, next] {
                m_isRunning = false;
                showMessage(Tone::Warning, taken.summary(), tr("What is replaced can't be brought back."));
                addButton("replaceFetched", tr("Replace"), this, [this, next] { fetchFrom(next, true); });
                offerClosing();
            });
        }
    };
    startWorker(this, work, [this](const Error& error) {
        m_isRunning = false;
        showError(error);
        addButton("fetchAgain", tr("Try again"), this, [this] { fetchFrom(0, false); });
        offerClosing();
    });
}

void FetchBanner::showProgress(const QString& text)
{
    showMessage(Tone::Busy, text);
    addButton("stopFetch", tr("Stop"), this, &QObject::deleteLater);
}

void FetchBanner::showEnd()
{
    m_isRunning = false;
    showMessage(Tone::Good, tr("Fetched to %1.").arg(m_folder),
                m_skipped.isEmpty() ? QString()
                                    : tr("These changed meanwhile, can't be read, or are links that lead outside: %1")
                                          .arg(m_skipped.mid(0, 5).join(", ")));
    addButton("openFetched", tr("Open the folder"), this,
              [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_folder)); });
    offerClosing();
}

void FetchBanner::offerClosing()
{
    addButton("closeFetch", tr("Close"), this, &QObject::deleteLater);
}

} // namespace rockyard
