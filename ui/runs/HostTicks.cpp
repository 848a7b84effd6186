#include "ui/runs/HostTicks.h"

#include "core/backends/Scheduler.h"

namespace rockyard {

TickList* makeHostTicks(const QString& objectName, const HostBoard& board, const QStringList& ticked,
                        const QString& without)
{
    auto* list = new TickList(objectName, HostBoard::tr("Hosts"),
                              {HostBoard::tr("Host"), HostBoard::tr("GPUs"), HostBoard::tr("Free")});
    for (const HostBoard::Entry& entry : board.entries()) {
        const QString& name = entry.host.name;
        if (name != without && (ticked.contains(name) || (entry.isReady() && !schedulerOf(entry.host).allocates()))) {
            const HostFacts facts = entry.result.facts ? *entry.result.facts : HostFacts();
            const QString free = facts.gpus.empty() ? QString() : QString::number(entry.result.use.countFree(facts));
            (new QTreeWidgetItem(list, {name, facts.gpuSummary(), free}))
                ->setCheckState(0, ticked.contains(name) ? Qt::Checked : Qt::Unchecked);
        }
    }
    list->fitColumns();
    return list;
}

} // namespace rockyard
