#include "ui/hosts/DiskDialog.h"

#include "core/base/Text.h"

#include <QTimer>

namespace rockyard {

DiskDialog::DiskDialog(Services& services, QString hostName, QWidget* parent)
    : FormDialog(tr("Free disk space on %1").arg(hostName), tr("Delete"), parent), m_services(services),
      m_hostName(std::move(hostName))
{
    setBody({m_summary, m_items}, m_items);
    addFooter({m_total});
    m_items->headerItem()->setToolTip(1, tr("What deleting this alone frees. Layers that others hold stay."));
    m_items->headerItem()->setToolTip(2, tr("With the layers that it shares with other images and the build cache"));
    resize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 30);
    connect(m_items, &QTreeWidget::itemChanged, this, &DiskDialog::showChoice);
    setReady(false);
    setCloseText(tr("Close"));
    markSubmitDangerous();
    list();
}

QStringList DiskDialog::tickedIds() const
{
    QStringList ids;
    for (const QTreeWidgetItem* row : m_items->rows()) {
        if (row->checkState(0) == Qt::Checked) {
            ids << row->data(0, Qt::UserRole).toString();
        }
    }
    return ids;
}

void DiskDialog::submit()
{
    constexpr qsizetype mostNamed = 12;
    const QStringList ids = tickedIds();
    QStringList work;
    for (const Reclaimable& item : m_shown.items) {
        if (item.holdsWork() && ids.contains(item.id)) {
            work << item.name + ". " + item.remark;
        }
    }
    if (work.isEmpty()) {
        free(ids);
        return;
    }
    // The dialog stays open behind the question.
    setWorking(true);
    QTimer::singleShot(0, this, [this] { setWorking(false); });
    confirm(this, tr("Delete your files on %1?").arg(m_hostName),
            work.mid(0, mostNamed).join('\n') +
                (work.size() > mostNamed ? tr("\nand %1 more").arg(work.size() - mostNamed) : QString()) +
                tr("\n\nNo build can bring these back."),
            tr("Delete"), [this, ids] { free(ids); });
}

void DiskDialog::free(const QStringList& ids)
{
    setWorking(true);
    m_items->setEnabled(false);
    m_summary->setText(tr("Deleting…"));
    startTask(
        this,
        [&services = m_services, host = m_hostName, ids, shown = m_shown.items](const TaskContext& task) {
            return freeDiskSpace(services, host, ids, task.stop(), shown);
        },
        [this](qint64 bytes) { list(tr("Freed %1.\n").arg(formatBytes(bytes))); },
        [this](const Error& error) {
            showProblem(error);
            list(); // Some of them may be gone.
        });
}

void DiskDialog::list(const QString& done)
{
    m_items->setEnabled(false);
    m_summary->setText(done + tr("Looking at what takes the space…"));
    startTask(
        this,
        [&services = m_services, host = m_hostName](const TaskContext& task) {
            return readDiskUse(services, host, task.stop());
        },
        [this, done](const DiskReport& report) { showReport(report, done); },
        [this, done](const Error& error) {
            showProblem(error);
            m_summary->setText(done);
        });
}

void DiskDialog::showReport(const DiskReport& report, const QString& done)
{
    m_summary->setText(done + tr("%1 is free in %2. ").arg(formatBytes(report.freeBytes), report.folder) +
                       (report.items.empty()
                            ? tr("All that the engine holds is in use.")
                            : tr("Only what you tick is deleted, and that can't be undone. A layer that several images "
                                 "share is freed only when all of them are deleted.")));
    if (!report.caveat.isEmpty()) {
        showProblem({report.caveat, tr("Open this list again later.")});
    }
    m_items->clear();
    bool hasHeading = false;
    for (const Reclaimable& each : report.items) {
        if (each.holdsWork() && !std::exchange(hasHeading, true)) {
            addHeading(tr("Your own work, which no build can bring back"));
        }
        const QString shared = each.bytes < each.wholeBytes / 2 ? tr(" Most of it is shared.") : QString();
        const QString remark = each.usedBy.isEmpty() ? each.remark + shared : tr("%1 uses it.").arg(each.usedBy);
        auto* item = new QTreeWidgetItem({each.name, each.usedBy.isEmpty() ? formatBytes(each.bytes) : tr("In use"),
                                          formatBytes(each.wholeBytes), describeAge(each.since), remark});
        item->setData(0, Qt::UserRole, each.id);
        if (each.usedBy.isEmpty()) {
            item->setCheckState(0, Qt::Unchecked);
        }
        item->setDisabled(!each.usedBy.isEmpty());
        item->setToolTip(4, plainToolTip(remark));
        m_items->addTopLevelItem(item);
    }
    m_items->fitColumns();
    m_shown = report;
    setWorking(false);
    m_items->setEnabled(true);
    m_items->setFocus();
    showChoice();
}

void DiskDialog::addHeading(const QString& text)
{
    auto* heading = new QTreeWidgetItem(m_items, {text});
    QFont bold = font();
    bold.setBold(true);
    heading->setFont(0, bold);
    heading->setFlags(Qt::ItemIsEnabled);
    heading->setFirstColumnSpanned(true);
}

void DiskDialog::showChoice()
{
    const QStringList ids = tickedIds();
    m_total->setText(ids.isEmpty() ? QString()
                                   : tr("What is ticked frees %1.").arg(formatBytes(m_shown.bytesFreedBy(ids))));
    setReady(!ids.isEmpty(), ids.size() < 2 ? tr("Delete") : tr("Delete %1 items").arg(ids.size()));
}

} // namespace rockyard
