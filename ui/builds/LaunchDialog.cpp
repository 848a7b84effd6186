#include "ui/builds/LaunchDialog.h"

namespace rockyard {

LaunchDialog::LaunchDialog(const HostFacts& host, QWidget* parent)
    : FormDialog(tr("Launch on %1").arg(host.hostName), tr("Launch"), parent)
{
    auto* list = new QWidget;
    auto* layout = new QVBoxLayout(list);
    layout->setContentsMargins(0, 0, 0, 0);
    for (const Gpu& gpu : host.gpus) {
        auto* tick = new QCheckBox(tr("GPU %1  ·  %2  ·  %3").arg(QString::number(gpu.index), gpu.name, gpu.pci));
        tick->setObjectName(QString("gpu-%1").arg(gpu.index));
        layout->addWidget(tick);
        m_ticksByDevice.emplace_back(gpu.isAmd() ? gpu.device : QString::number(gpu.index), tick);
    }
    layout->addStretch();
    form()->addRow(makeParagraph(host.gpus.empty()
                                     ? tr("This host has no GPU, so the container gets none.")
                                     : tr("Tick the GPUs that the container gets. It may also have none.")));
    QScrollArea* area = makeScrolling(list);
    area->setFixedHeight(std::min(list->sizeHint().height() + 4, fontMetrics().height() * 20));
    form()->addRow(area);
}

void LaunchDialog::submit()
{
    QStringList devices;
    for (const auto& [device, tick] : m_ticksByDevice) {
        if (tick->isChecked()) {
            devices << device;
        }
    }
    Q_EMIT gpusChosen(devices.isEmpty() ? "none" : devices.join(','));
}

} // namespace rockyard
