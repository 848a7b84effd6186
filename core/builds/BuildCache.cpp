#include "core/builds/BuildCache.h"

#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"

#include <cmath>

namespace rockyard {
namespace {

/// In a line such as "Max Used Space: 3.3GiB".
qint64 bytesInRule(const QString& rule, const QString& names)
{
    const QRegularExpressionMatch size = QRegularExpression("(?:" + names + R"(): +([\d.]+)([KMGTP]?)i?B)").match(rule);
    const qsizetype power = size.captured(2).isEmpty() ? 0 : QString("KMGTP").indexOf(size.captured(2)) + 1;
    return qRound64(size.captured(1).toDouble() * std::pow(1024, power));
}

} // namespace

QStringList BuildCache::warnings(const HostFacts& host) const
{
    if (host.requireEngine().freeBytes >= leastFreeBytes) {
        return {};
    }
    return {tr("While less than %1 is free, Docker on %2 keeps only %3 of build cache, so a rebuild may compile "
               "everything again.")
                .arg(formatBytes(leastFreeBytes), host.hostName, formatBytes(reservedBytes))};
}

BuildCache readBuildCache(const Sections& output)
{
    BuildCache cache;
    for (const QString& rule : output.text("rules").split("GC Policy rule").mid(1)) {
        if (rule.contains("exec.cachemount")) {
            cache.mountBytes = bytesInRule(rule, "Max Used Space|Keep Bytes|Reserved Space");
        } else if (!rule.contains("Keep Duration") && !rule.contains("Filters")) {
            cache.leastFreeBytes = bytesInRule(rule, "Min Free Space");
            cache.reservedBytes = bytesInRule(rule, "Reserved Space");
        }
    }
    if (output.has("marks")) {
        cache.marks = output.lines("marks");
    }
    return cache;
}

BuildCache askBuildCache(const HostSession& host, bool withMarks, const std::stop_token& stop)
{
    const QStringList arguments = QStringList{withMarks ? "marks" : ""} + host.facts.requireEngine().command;
    const CommandResult result =
        host.connection->run({hostScript("builds/cache"), arguments}, stop, std::chrono::minutes(2));
    return readBuildCache(Sections(plainText(result.out).toUtf8()));
}

} // namespace rockyard
