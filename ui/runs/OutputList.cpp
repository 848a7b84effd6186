#include "ui/runs/OutputList.h"

#include "core/runs/Outputs.h"
#include "ui/widgets/FormDialog.h"

#include <QDesktopServices>
#include <QUrl>

namespace rockyard {

OutputList::OutputList(Services& services) : m_services(services)
{
    m_files->setSelectionMode(QAbstractItemView::NoSelection);
    makeColumn(this, {m_summary, {m_files, 1}}, QMargins(0, 6, 0, 0))->addStretch();
}

void OutputList::showJob(const Job& job)
{
    constexpr int freshMilliseconds = 4000;
    const QString key = job.id + stateName(job.state);
    if (key == m_shown && (m_isReading || !job.isRunning() || job.isQueued() || !m_age.hasExpired(freshMilliseconds))) {
        return;
    }
    if (!std::exchange(m_shown, key).startsWith(job.id)) {
        m_files->hide();
        m_summary->setText(tr("Looking…"));
        Q_EMIT counted(0);
    }
    m_reading.cancel();
    m_isReading = true;
    const auto show = [this](std::vector<Row> rows, const QString& summary) {
        m_isReading = false;
        m_age.start();
        m_summary->setText(summary);
        m_files->setHidden(rows.empty());
        Q_EMIT counted(static_cast<int>(rows.size()));
        m_files->setRows(std::move(rows));
    };
    m_reading = startTask(
        this,
        [&services = m_services, job](const TaskContext& task) { return listOutputs(services, job, task.stop()); },
        [show, host = job.host](const std::vector<DescribedFile>& files) {
            std::vector<Row> rows;
            qint64 bytes = 0;
            for (const auto& [path, facts] : files) {
                const QString name = QString::fromStdString(path);
                rows.push_back({name, {{name}, {formatBytes(facts.size)}}});
                bytes += facts.size;
            }
            const QString some = std::ssize(files) < mostOutputsListed
                                     ? tr("%1, kept on %2 until you delete the run.").arg(formatBytes(bytes), host)
                                     : tr("Only %1 files are listed. Fetch brings all.").arg(files.size());
            show(rows, files.empty() ? tr("None. A run's outputs are the files that it writes to the folder that the "
                                          "variable ROCKYARD_OUTPUT names.")
                                     : some);
        },
        [show](const Error& error) { show({}, error.message()); });
}

// NOLINTNEXTLINE(misc-no-recursion): only after the user's answer.
void fetchWithNotice(Services& services, const std::vector<Job>& runs, const QString& folder, Banner* notice,
                     bool replaces)
{
    notice->showMessage(Tone::Busy, OutputList::tr("Fetching to %1…").arg(folder));
    const auto running = std::make_shared<Task>();
    const auto offerStop = [notice, running] {
        notice->addButton("stopFetch", OutputList::tr("Stop"), notice, [notice, running] {
            running->cancel();
            notice->hide();
        });
    };
    offerStop();
    const auto work = [=, &services](const TaskContext& task) {
        QElapsedTimer shown;
        shown.start();
        const auto progress = [&](qint64 done, qint64 total) {
            if (shown.hasExpired(1000)) {
                shown.restart();
                task.post([=] {
                    notice->showMessage(
                        Tone::Busy,
                        OutputList::tr("Fetching to %1: %2 of %3").arg(folder, formatBytes(done), formatBytes(total)));
                    offerStop();
                });
            }
        };
        QStringList skipped;
        try {
            for (const Job& job : runs) {
                const QString own = runs.size() > 1 ? folder + '/' + outputsName(job) : folder;
                skipped << shownPaths(fetchOutputs(services, job, own, replaces, progress, task.stop()).skipped);
            }
        } catch (const WouldOverwrite& taken) {
            task.post([=, &services] {
                notice->hide();
                confirm(notice->window(), taken.summary(), OutputList::tr("What is replaced can't be brought back."),
                        OutputList::tr("Replace"),
                        [=, &services] { fetchWithNotice(services, runs, folder, notice, true); });
            });
            return;
        }
        task.post([=] {
            notice->showMessage(Tone::Good, OutputList::tr("Fetched to %1.").arg(folder),
                                skipped.isEmpty()
                                    ? QString()
                                    : OutputList::tr("These are gone, unreadable, or links that lead outside: %1")
                                          .arg(skipped.mid(0, 5).join(", ")));
            notice->addButton("openFetched", OutputList::tr("Open the folder"), notice,
                              [folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
        });
    };
    *running = startWorker(notice, work, notice->errorHandler());
}

} // namespace rockyard
