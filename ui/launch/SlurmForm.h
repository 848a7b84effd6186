#pragma once

#include "core/model/LaunchRequest.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

/// What a build or a launch asks of Slurm.
class SlurmForm : public QWidget {
    Q_OBJECT
public:
    /// With a number of GPUs it is for a launch.
    SlurmForm(const Cluster& cluster, const SlurmRequest& request, std::optional<int> gpus = {});

    SlurmRequest request() const;
    /// As LaunchOptions has them.
    QString gpus() const { return m_gpus->text().toInt() == 0 ? "none" : "free:" + m_gpus->text(); }

Q_SIGNALS:
    void changed();

private:
    QComboBox* m_partition = makeComboBox("slurmPartition", tr("Partition"));
    QLineEdit* m_account = makeLineEdit("slurmAccount", tr("Your usual one"));
    QLineEdit* m_time = makeLineEdit("slurmTime", tr("The partition's, or minutes, or 4:00:00"));
    QComboBox* m_runtime = makeComboBox("slurmRuntime", tr("Runs with"));
    QLineEdit* m_gpus = makeLineEdit("slurmGpus", tr("None"));
    QLineEdit* m_cpus = makeLineEdit("slurmCpus", tr("As Slurm chooses, which may be one"));
    QLineEdit* m_memory = makeLineEdit("slurmMemory", tr("As Slurm chooses"));
};

} // namespace rockyard
