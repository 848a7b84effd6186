#include "ui/hosts/ClusterPanel.h"

#include "core/backends/slurm/Cluster.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

ClusterPanel::ClusterPanel()
{
    makeColumn(this, {m_problem, m_partitions, makeRow({m_jobsHeading, nullptr, m_cancel}), m_jobs});
    m_problem->allowDismissing();
    m_partitions->setSelectionMode(QAbstractItemView::NoSelection);
    hide();
    connect(m_cancel, &QPushButton::clicked, this, &ClusterPanel::cancelSelected);
    // Every question is work for a controller that the whole cluster shares.
    m_pulse.setInterval(std::chrono::seconds(10));
    connect(&m_pulse, &QTimer::timeout, this, &ClusterPanel::refresh);
}

void ClusterPanel::showHost(const HostBoard::Entry& entry)
{
    const std::shared_ptr<const HostFacts>& facts = entry.result.facts;
    const std::shared_ptr<const HostFacts> before = std::exchange(m_facts, facts);
    if (before == facts) {
        return;
    }
    if (!before || !facts || before->hostName != facts->hostName) {
        m_reading.cancel();
        m_problem->hide();
    }
    m_connection = entry.result.connection;
    const bool isCluster = entry.isReady() && facts->cluster;
    if (isCluster) {
        showCluster(facts->cluster.value_or(Cluster()));
    }
    setVisible(isCluster);
}

void ClusterPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ClusterPanel::refresh()
{
    m_pulse.stop();
    m_reading.cancel();
    if (const std::shared_ptr<Connection> connection = m_connection.lock(); connection && m_facts && isVisible()) {
        m_reading = startTask(
            this, [connection](const TaskContext& task) { return askCluster(*connection, task.stop()); },
            // By way of the board, so that the host's row and these tables always agree.
            [this, name = m_facts->hostName](const Cluster& cluster) { Q_EMIT clusterRead(name, cluster); },
            [this](const Error&) { m_pulse.start(); }); // The host's own state tells of a lost connection.
    }
}

void ClusterPanel::showCluster(const Cluster& cluster)
{
    const auto count = [](int number) { return Cell{QString::number(number), Tone::Plain, number}; };
    std::vector<Row> rows;
    for (const Partition& each : cluster.partitions) {
        const bool hasGpus = each.gpus.all > 0;
        const QString types = each.gpuTypes.isEmpty() ? tr("GPU") : each.gpuTypes.join(", ");
        rows.push_back(
            {each.name,
             {{each.isDefault ? tr("%1 (default)").arg(each.name) : each.name, each.isUp ? Tone::Good : Tone::Bad},
              count(each.nodes),
              {hasGpus ? QString("%1 × %2").arg(each.gpus.all).arg(types) : QString()},
              hasGpus ? count(each.gpus.free) : Cell(),
              hasGpus ? count(each.gpus.used) : Cell(),
              {each.timeLimit == "infinite" ? tr("None") : each.timeLimit}}});
    }
    m_partitions->setRows(std::exchange(rows, {}));
    for (const QueuedJob& job : cluster.jobs) {
        const QString state = job.state.left(1) + job.state.mid(1).toLower();
        rows.push_back(
            {job.id,
             {{job.id},
              {job.name},
              {state, job.state == "PENDING" ? Tone::Info : Tone::Busy},
              {job.partition},
              count(job.gpus),
              {job.timeLimit == "UNLIMITED" ? job.timeUsed : tr("%1 of %2").arg(job.timeUsed, job.timeLimit)},
              {job.whereOrWhy()}}});
    }
    m_jobs->setRows(rows);
    m_jobsHeading->setText(rows.empty() ? tr("You have no jobs there.") : tr("Your jobs"));
    m_jobs->setHidden(rows.empty());
    m_cancel->setHidden(rows.empty());
    m_partitions->fitHeight(8);
    m_jobs->fitHeight(8);
    m_pulse.start();
}

void ClusterPanel::cancelSelected()
{
    const QString id = m_jobs->selectedKey();
    const auto proceed = [this, id, weak = m_connection] {
        if (const std::shared_ptr<Connection> connection = weak.lock()) {
            startTask(
                this, [connection, id](const TaskContext& task) { cancelQueuedJob(*connection, id, task.stop()); },
                [this] { refresh(); }, m_problem->errorHandler());
        }
    };
    confirm(this, tr("Cancel job %1 on %2?").arg(id, m_facts->hostName),
            tr("Its programs end, and its place in the queue is lost."), tr("Cancel job"), proceed);
}

} // namespace rockyard
