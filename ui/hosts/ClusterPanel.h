#pragma once

#include "ui/hosts/HostBoard.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

/// A login node's partitions, and the user's jobs there. It asks Slurm again while it is on the screen.
class ClusterPanel : public QWidget {
    Q_OBJECT
public:
    ClusterPanel();
    /// Hides itself for any other host.
    void showHost(const HostBoard::Entry& entry);

Q_SIGNALS:
    void clusterRead(const QString& hostName, const rockyard::Cluster& cluster);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showCluster(const Cluster& cluster);
    void cancelSelected();

    std::shared_ptr<const HostFacts> m_facts;
    std::weak_ptr<Connection> m_connection;
    Task m_reading;
    QTimer m_pulse;
    Banner* m_problem = new Banner("clusterProblem");
    RowTable* m_partitions =
        new RowTable("partitions", tr("Partitions"),
                     {tr("Partition"), tr("Nodes"), tr("GPUs"), tr("Free"), tr("In use"), tr("Time limit")});
    RowTable* m_jobs = new RowTable(
        "clusterJobs", tr("Your jobs"),
        {tr("Job"), tr("Name"), tr("State"), tr("Partition"), tr("GPUs"), tr("Time"), tr("Node or reason")});
    QLabel* m_jobsHeading = makeLabel({}, TextStyle::Strong);
    QPushButton* m_cancel = makeDangerButton("cancelClusterJob", tr("Cancel job…"));
};

} // namespace rockyard
