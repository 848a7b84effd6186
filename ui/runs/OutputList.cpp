#include "ui/runs/OutputList.h"

#include "core/runs/Outputs.h"

namespace rockyard {

OutputList::OutputList(Services& services) : m_services(services)
{
    m_files->setSelectionMode(QAbstractItemView::NoSelection);
    makeColumn(this, {m_summary, makeRow({m_retry, nullptr}), {m_files, 1}}, QMargins(0, 6, 0, 0))->addStretch();
    connect(m_retry, &QPushButton::clicked, this, &OutputList::read);
}

void OutputList::showJob(const Job& job)
{
    constexpr int freshMilliseconds = 4000;
    const Job before = std::exchange(m_job, job);
    if (before.id != job.id) {
        showFiles({}, tr("Looking…"), false);
    }
    // After a failure only the user tries again, since a login that is refused again and again gets locked.
    const bool isStale = job.isRunning() && !job.isQueued() && !m_isReading && m_age.hasExpired(freshMilliseconds);
    if (before.id != job.id || before.state != job.state || (isStale && m_retry->isHidden())) {
        read();
    }
}

void OutputList::read()
{
    m_reading.cancel();
    m_isReading = true;
    const auto take = [this](const std::vector<DescribedFile>& files) {
        std::vector<Row> rows;
        qint64 bytes = 0;
        for (const auto& [path, facts] : files) {
            const QString name = QString::fromStdString(path);
            rows.push_back({name, {{name}, {formatBytes(facts.size)}}});
            bytes += facts.size;
        }
        QString summary = std::ssize(files) < mostOutputsListed
                              ? tr("%1, kept on %2 until you delete the run.").arg(formatBytes(bytes), m_job.host)
                              : tr("Only %1 files are listed. Fetch brings all.").arg(files.size());
        if (files.empty()) {
            summary = tr("None. A run's outputs are the files that it writes to the folder that the variable "
                         "ROCKYARD_OUTPUT names.");
        }
        if (m_job.run.filesBesideCode > 0) {
            summary += tr(" It also wrote files into its copy of your code. To get those, choose More > Browse its "
                          "folder, and open 'work'.");
        }
        showFiles(rows, summary, false);
    };
    m_reading = startTask(
        this,
        [&services = m_services, job = m_job](const TaskContext& task) {
            return listOutputs(services, job, task.stop());
        },
        take, [this](const Error& error) { showFiles({}, error.message(), true); });
}

void OutputList::showFiles(std::vector<Row> rows, const QString& summary, bool hasFailed)
{
    m_isReading = false;
    m_age.start();
    m_summary->setText(summary);
    m_retry->setVisible(hasFailed);
    m_files->setHidden(rows.empty());
    Q_EMIT counted(hasFailed ? -1 : static_cast<int>(rows.size()));
    m_files->setRows(std::move(rows));
}

} // namespace rockyard
