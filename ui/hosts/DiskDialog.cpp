#include "ui/hosts/DiskDialog.h"

#include "core/base/Text.h"

namespace rockyard {

DiskDialog::DiskDialog(Services& services, QString hostName, QWidget* parent)
    : FormDialog(tr("Free disk space on %1").arg(hostName), tr("Delete"), parent), m_services(services),
      m_hostName(std::move(hostName))
{
    setBody({m_summary, m_items}, m_items);
    resize(fontMetrics().averageCharWidth() * 135, fontMetrics().height() * 30);
    connect(m_items, &QTreeWidget::itemChanged, this, &DiskDialog::showChoice);
    setReady(false);
    setCloseText(tr("Close"));
    freeAndList({});
}

void DiskDialog::submit()
{
    setWorking(true);
    freeAndList(m_items->tickedNames());
}

void DiskDialog::freeAndList(const QStringList& ids)
{
    m_items->setEnabled(false);
    m_summary->setText(ids.isEmpty() ? tr("Looking at what takes the space…") : tr("Deleting…"));
    startTask(
        this,
        [&services = m_services, host = m_hostName, ids, shown = m_shown](const TaskContext& task) {
            return ids.isEmpty() ? readDiskUse(services, host, task.stop())
                                 : freeDiskSpace(services, host, ids, task.stop(), shown);
        },
        [this](const DiskReport& report) { showReport(report); },
        [this, ids](const Error& error) {
            showProblem(error);
            m_summary->clear();
            // Some of them may be gone.
            if (!ids.isEmpty()) {
                freeAndList({});
            }
        });
}

void DiskDialog::showReport(const DiskReport& report)
{
    const qint64 freed = report.freeBytes - std::exchange(m_freeBytes, report.freeBytes).value_or(report.freeBytes);
    m_summary->setText(
        (freed > 0 ? tr("Freed %1. ").arg(formatBytes(freed)) : QString()) +
        tr("%1 is free in %2. ").arg(formatBytes(report.freeBytes), report.folder) +
        (report.items.empty()
             ? tr("All that the engine holds is in use.")
             : tr("Only what you tick is deleted, and that can't be undone. Layers that other images share stay.")));
    m_items->clear();
    for (const Reclaimable& each : report.items) {
        auto* item = new QTreeWidgetItem({each.id, formatBytes(each.bytes), each.remark});
        item->setCheckState(0, Qt::Unchecked);
        item->setToolTip(2, plainToolTip(each.remark));
        m_items->addTopLevelItem(item);
    }
    m_items->fitColumns();
    m_shown = report.items;
    setWorking(false);
    m_items->setEnabled(true);
    m_items->setFocus();
    showChoice();
}

void DiskDialog::showChoice()
{
    const qsizetype count = m_items->tickedNames().size();
    setReady(count > 0, count < 2 ? tr("Delete") : tr("Delete %1 items").arg(count));
}

} // namespace rockyard
