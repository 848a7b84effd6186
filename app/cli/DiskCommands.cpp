#include "app/cli/DiskCommands.h"

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/base/Text.h"

namespace rockyard::cli {
namespace {

int printDiskReport(const Context& context, const OneHost& options, const DiskReport& report)
{
    if (context.json) {
        const auto itemJson = [](const Reclaimable& item) {
            return Json{{"id", item.id}, {"bytes", item.bytes}, {"own", item.isOwn}, {"remark", item.remark}};
        };
        printJson({{"folder", report.folder},
                   {"freeBytes", report.freeBytes},
                   {"items", toJsonArray(report.items, itemJson)}});
        return 0;
    }
    printLine(QString("%1 is free in %2.").arg(formatBytes(report.freeBytes), report.folder));
    QList<QStringList> rows{{"ITEM", "FREES UP TO", "WHAT IT IS"}};
    for (const Reclaimable& item : report.items) {
        rows << QStringList{item.id, formatBytes(item.bytes), item.remark};
    }
    if (!report.items.empty()) {
        printTable(rows);
        printNote(QString("'rockyard-cli host free %1 ITEM...' deletes those that you name.").arg(options.host));
    }
    return 0;
}

int hostSpace(const Context& context, const OneHost& options)
{
    settleLogin(context, options.host);
    return printDiskReport(context, options, readDiskUse(context.services, options.host, context.stop));
}

struct FreeOptions : OneHost {
    const QStringList& items = syntax.texts("ITEM", "As 'host space' names them", {.required = true});
};

int hostFree(const Context& context, const FreeOptions& options)
{
    settleLogin(context, options.host);
    return printDiskReport(context, options,
                           freeDiskSpace(context.services, options.host, options.items, context.stop));
}

} // namespace

QString describeReclaimable(const Context& context, const QString& hostName)
{
    constexpr std::size_t mostNamed = 5;
    std::vector<Reclaimable> items = readDiskUse(context.services, hostName, context.stop).items;
    QStringList lines;
    for (std::size_t index = 0; index < std::min(items.size(), mostNamed); ++index) {
        lines << QString("  %1, up to %2\n").arg(items[index].id, formatBytes(items[index].bytes));
    }
    return items.empty()
               ? "All that its engine holds is in use."
               : QString("These could be freed:\n%1'rockyard-cli host space %2' lists all, and 'rockyard-cli host "
                         "free %2 ITEM...' deletes those that you name.")
                     .arg(lines.join(QString()), hostName);
}

void declareDiskCommands(Syntax hosts)
{
    hosts.command("space", "List what could be freed on a host's disk", hostSpace);
    hosts.command("free", "Delete some of that", hostFree);
}

} // namespace rockyard::cli
