#pragma once

#include "core/model/LaunchRequest.h"
#include "ui/widgets/Controls.h"

#include <QSpinBox>

namespace rockyard {

/// What a build or a launch asks of Slurm.
class SlurmForm : public QWidget {
    Q_OBJECT
public:
    /// With a number of GPUs it is for a launch.
    SlurmForm(const Cluster& cluster, const SlurmRequest& request, std::optional<int> gpus = {});

    SlurmRequest request() const;
    /// As LaunchOptions has them.
    QString gpus() const { return m_gpus->value() == 0 ? "none" : QString("free:%1").arg(m_gpus->value()); }

Q_SIGNALS:
    void changed();

private:
    QSpinBox* makeCount(const QString& objectName, int value, int most, const QString& zero,
                        const QString& suffix = {}) const;

    QComboBox* m_partition = makeComboBox("slurmPartition", tr("Partition"));
    QLineEdit* m_account = makeLineEdit("slurmAccount", tr("Your usual one"));
    QLineEdit* m_time = makeLineEdit("slurmTime", tr("The partition's, or minutes, or 4:00:00"));
    QComboBox* m_runtime = makeComboBox("slurmRuntime", tr("Runs with"));
    QSpinBox* m_gpus;
    QSpinBox* m_cpus;
    QSpinBox* m_memory;
};

} // namespace rockyard
