#include "ui/launch/SlurmForm.h"

#include <QFormLayout>

namespace rockyard {

SlurmForm::SlurmForm(const Cluster& cluster, const SlurmRequest& request, std::optional<int> gpus)
    : m_gpus(makeCount("slurmGpus", gpus.value_or(0), 64, tr("None"))),
      m_cpus(makeCount("slurmCpus", request.cpus, 4096, tr("As Slurm chooses"))),
      m_memory(makeCount("slurmMemory", request.gigabytes, 65536, tr("As Slurm chooses"), tr(" GB")))
{
    m_partition->addItem(tr("The default"), QString());
    for (const Partition& each : cluster.partitions) {
        m_partition->addItem(each.gpus.all == 0
                                 ? each.name
                                 : tr("%1: %2 of %3 GPUs free").arg(each.name).arg(each.gpus.free).arg(each.gpus.all),
                             each.name);
    }
    if (m_partition->findData(request.partition) < 0 && !request.partition.isEmpty()) {
        m_partition->addItem(request.partition, request.partition);
    }
    m_partition->setCurrentIndex(std::max(m_partition->findData(request.partition), 0));
    m_runtime->addItem(tr("Whichever is found"), QString());
    m_runtime->addItem("Podman", "podman");
    m_runtime->addItem("Apptainer", "apptainer");
    if (cluster.hasPyxis) {
        m_runtime->addItem("Pyxis", "pyxis");
    }
    m_runtime->setCurrentIndex(std::max(m_runtime->findData(request.runtime), 0));
    m_account->setText(request.account);
    m_time->setText(request.time);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, gpus ? 6 : 0, 0, 0);
    form->setSpacing(10);
    form->addRow(tr("GPUs"), m_gpus);
    form->addRow(tr("Partition"), m_partition);
    form->addRow(tr("Account"), m_account);
    form->addRow(tr("Time limit"), m_time);
    form->addRow(tr("CPUs"), m_cpus);
    form->addRow(tr("Memory"), m_memory);
    form->addRow(tr("Runs with"), m_runtime);
    form->setRowVisible(m_gpus, gpus.has_value());
    form->setRowVisible(m_runtime, gpus.has_value());
    orderTabsAsLaidOut(this);
    for (QComboBox* box : {m_partition, m_runtime}) {
        connect(box, &QComboBox::activated, this, &SlurmForm::changed);
    }
    for (QLineEdit* field : {m_account, m_time}) {
        connect(field, &QLineEdit::textChanged, this, &SlurmForm::changed);
    }
}

QSpinBox* SlurmForm::makeCount(const QString& objectName, int value, int most, const QString& zero,
                               const QString& suffix) const
{
    auto* box = new QSpinBox;
    box->setObjectName(objectName);
    box->setRange(0, most);
    box->setValue(value);
    box->setSpecialValueText(zero);
    box->setSuffix(suffix);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    connect(box, &QSpinBox::valueChanged, this, &SlurmForm::changed);
    return box;
}

SlurmRequest SlurmForm::request() const
{
    return {m_partition->currentData().toString(),
            m_account->text().trimmed(),
            m_time->text().trimmed(),
            m_cpus->value(),
            m_memory->value(),
            m_runtime->currentData().toString()};
}

} // namespace rockyard
