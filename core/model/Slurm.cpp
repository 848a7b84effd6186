#include "core/model/Slurm.h"

#include "core/base/Error.h"

#include <QRegularExpression>

namespace rockyard {

SlurmRequest SlurmRequest::over(const SlurmRequest& defaults) const
{
    const auto either = [](const QString& text, const QString& usual) { return text.isEmpty() ? usual : text; };
    return {either(partition, defaults.partition),
            either(account, defaults.account),
            either(time, defaults.time),
            cpus > 0 ? cpus : defaults.cpus,
            memoryGigabytes > 0 ? memoryGigabytes : defaults.memoryGigabytes,
            either(runtime, defaults.runtime)};
}

QStringList SlurmRequest::flags() const
{
    static const QRegularExpression name(R"(\A\w[\w.,@+-]{0,199}\z)");
    static const QRegularExpression duration(R"(\A(\d{1,4}-)?\d{1,6}(:\d{1,2}){0,2}\z)");
    QStringList words;
    for (const auto& [what, value] : {std::pair("partition", partition), {"account", account}}) {
        if (!value.isEmpty() && !value.contains(name)) {
            throw Error(tr("'%1' is not the name of a Slurm %2.").arg(value.left(80), what),
                        tr("Use letters, digits, dots, dashes and underscores."));
        }
        if (!value.isEmpty()) {
            words << QString("--%1=%2").arg(what, value);
        }
    }
    if (!time.isEmpty() && !time.contains(duration)) {
        throw Error(tr("'%1' is not a time limit.").arg(time.left(80)),
                    tr("Give minutes, HOURS:MINUTES:SECONDS or DAYS-HOURS, as in 90, 4:00:00 or 1-12."));
    }
    if (!time.isEmpty()) {
        words << "--time=" + time;
    }
    if (cpus > 0) {
        words << QString("--cpus-per-task=%1").arg(cpus);
    }
    if (memoryGigabytes > 0) {
        words << QString("--mem=%1G").arg(memoryGigabytes);
    }
    return words;
}

QString QueuedJob::whereOrWhy() const
{
    const QString why = explainQueueReason(reason);
    return state == "PENDING" ? why.left(1).toUpper() + why.mid(1) : nodes;
}

QString explainQueueReason(const QString& reason)
{
    static const std::initializer_list<std::pair<const char*, QString>> meanings{
        {"^Resources", tr("it is waiting for resources on a node")},
        {"^Priority", tr("other jobs come first")},
        {"^JobHeld", tr("it is held")},
        {"^PartitionTimeLimit", tr("it asks for more time than its partition allows, so it will never start")},
        {"^Partition(Config|NodeLimit)|^BadConstraints", tr("no node of its partition has what it asks for")},
        {"^Partition(Down|Inactive)", tr("its partition is closed")},
        {"^ReqNodeNotAvail|^Nodes required|^Reservation|^NodeDown", tr("the nodes that fit are down or reserved")},
        {"^(QOS|Assoc)", tr("a limit of your account holds it back")},
        {"^Dependency|^BeginTime", tr("its start time has not been reached")}};
    if (reason.isEmpty() || reason == "None") {
        return tr("the scheduler has not considered it yet");
    }
    for (const auto& [pattern, meaning] : meanings) {
        if (reason.contains(QRegularExpression(pattern))) {
            return reason.contains(' ') ? meaning : QString("%1 (%2)").arg(meaning, reason);
        }
    }
    return reason;
}

} // namespace rockyard
