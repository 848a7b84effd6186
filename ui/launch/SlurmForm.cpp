#include "ui/launch/SlurmForm.h"

#include "core/backends/slurm/Srun.h"

#include <QFormLayout>
#include <QValidator>

namespace rockyard {

SlurmForm::SlurmForm(const Cluster& cluster, const SlurmRequest& request, std::optional<int> gpus)
{
    for (const auto& [field, count] :
         {std::pair(m_gpus, gpus.value_or(0)), {m_cpus, request.cpus}, {m_memory, request.memoryGigabytes}}) {
        field->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,4}"), field));
        field->setText(count > 0 ? QString::number(count) : QString());
    }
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
    for (const SlurmRuntime& runtime : slurmRuntimes()) {
        if (!runtime.isThere || cluster.*runtime.isThere) {
            m_runtime->addItem(runtime.title, runtime.name);
        }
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
    form->addRow(tr("Memory in GB"), m_memory);
    form->addRow(tr("Runs with"), m_runtime);
    form->setRowVisible(m_gpus, gpus.has_value());
    form->setRowVisible(m_runtime, gpus.has_value());
    for (QComboBox* box : {m_partition, m_runtime}) {
        connect(box, &QComboBox::activated, this, &SlurmForm::changed);
    }
    for (QLineEdit* field : {m_gpus, m_account, m_time, m_cpus, m_memory}) {
        connect(field, &QLineEdit::textChanged, this, &SlurmForm::changed);
    }
}

SlurmRequest SlurmForm::request() const
{
    return {m_partition->currentData().toString(),
            m_account->text().trimmed(),
            m_time->text().trimmed(),
            m_cpus->text().toInt(),
            m_memory->text().toInt(),
            m_runtime->currentData().toString()};
}

} // namespace rockyard
