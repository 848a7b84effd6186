#include "app/cli/DiskCommands.h"

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/base/Text.h"

namespace rockyard::cli {
namespace {

Json itemJson(const Reclaimable& item)
{
    return {{"id", item.id},
            {"name", item.name},
            {"bytes", item.bytes},
            {"wholeBytes", item.wholeBytes},
            {"own", item.isOwn},
            {"since", item.since.isValid() ? Json(item.since.toUTC().toString(Qt::ISODate)) : Json()},
            {"usedBy", orNull(item.usedBy)},
            {"remark", item.remark}};
}

void printItems(const QString& heading, const std::vector<Reclaimable>& items)
{
    QList<QStringList> rows{{heading, "FREES", "SIZE", "AGE", "WHAT IT IS"}};
    for (const Reclaimable& item : items) {
        const QString name =
            item.holdsWork() || item.kind == Reclaimable::Kind::BuildCache ? item.name + ". " : QString();
        rows << QStringList{item.id, formatBytes(item.bytes), formatBytes(item.wholeBytes), describeAge(item.since),
                            name + (item.usedBy.isEmpty() ? item.remark : item.usedBy + " uses it.")};
    }
    if (!items.empty()) {
        printLine({});
        printTable(rows);
    }
}

// The user's work is listed apart, so that a program which frees all of `items` loses none.
int printDiskReport(const Context& context, const OneHost& options, const DiskReport& report,
                    std::optional<qint64> freed = {})
{
    if (!report.caveat.isEmpty()) {
        printNote(report.caveat);
    }
    std::vector<Reclaimable> work;
    std::vector<Reclaimable> items;
    std::ranges::partition_copy(report.items, std::back_inserter(work), std::back_inserter(items),
                                &Reclaimable::holdsWork);
    if (context.json) {
        printJson({{"folder", report.folder},
                   {"freeBytes", report.freeBytes},
                   {"freedBytes", freed ? Json(*freed) : Json()},
                   {"items", toJsonArray(items, itemJson)},
                   {"work", toJsonArray(work, itemJson)}});
        return 0;
    }
    printLine((freed ? QString("Freed %1. ").arg(formatBytes(*freed)) : QString()) +
              QString("%1 is free in %2.").arg(formatBytes(report.freeBytes), report.folder));
    printItems("ITEM", items);
    printItems("YOUR WORK", work);
    if (!report.items.empty()) {
        printNote(QString("'rockyard-cli host free %1 ITEM...' deletes the items that you name. Items that share "
                          "layers free more space together, and --dry-run shows how much.")
                      .arg(options.host));
    }
    return 0;
}

int hostSpace(const Context& context, const OneHost& options)
{
    settleLogin(context, options.host);
    return printDiskReport(context, options, readDiskUse(context.services, options.host, context.stop));
}

struct FreeOptions : OneHost {
    const QStringList& items =
        syntax.texts("ITEM", "The items to delete, as 'host space' names them", {.required = true});
    const bool& dryRun = syntax.flag("--dry-run", "Show how much space they would free together, without deleting");
};

int hostFree(const Context& context, const FreeOptions& options)
{
    settleLogin(context, options.host);
    if (options.dryRun) {
        const DiskReport report = readDiskUse(context.services, options.host, context.stop);
        requireDeletable(report, options.host, options.items);
        const qint64 bytes = report.bytesFreedBy(options.items);
        return printResult(context, {{"freedBytes", bytes}}, QString("That would free %1.").arg(formatBytes(bytes)));
    }
    const qint64 freed = freeDiskSpace(context.services, options.host, options.items, context.stop);
    return printDiskReport(context, options, readDiskUse(context.services, options.host, context.stop), freed);
}

} // namespace

QString describeReclaimable(const Context& context, const QString& hostName)
{
    constexpr std::size_t mostNamed = 5;
    std::vector<Reclaimable> items = readDiskUse(context.services, hostName, context.stop).items;
    std::erase_if(items, [](const Reclaimable& item) { return item.holdsWork() || item.bytes == 0; });
    QStringList lines;
    for (std::size_t index = 0; index < std::min(items.size(), mostNamed); ++index) {
        lines << QString("  %1, %2\n").arg(items[index].id, formatBytes(items[index].bytes));
    }
    return items.empty() ? "Nothing can be freed, since everything that its engine stores is in use."
                         : QString("These could be freed:\n%1'rockyard-cli host space %2' lists everything, and "
                                   "'rockyard-cli host free %2 ITEM...' deletes the items that you name.")
                               .arg(lines.join(QString()), hostName);
}

void declareDiskCommands(Syntax hosts)
{
    hosts.command("space", "List what could be freed on a host's disk", hostSpace);
    hosts.command("free", "Delete items that 'host space' lists", hostFree);
}

} // namespace rockyard::cli
