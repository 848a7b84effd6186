#include "core/backends/slurm/Cluster.h"

#include "core/base/Files.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/model/GpuModels.h"

namespace rockyard {
namespace {

/// In "gpu:mi210:4(S:0-1),shard:8", or a job's "gres/gpu:2". A job that gives no number gets one.
int countGpus(QString resources, QStringList* types = nullptr)
{
    static const QRegularExpression remark(R"(\([^)]*\))");
    static const QRegularExpression entry(R"((?:^|,|gres[:/])gpu(?::(?!\d+(?:,|$))([^:,=]*))?(?:[:=](\d+))?(?=,|$))");
    int count = 0;
    for (const QRegularExpressionMatch& match : entry.globalMatch(resources.remove(remark))) {
        count += match.hasCaptured(2) ? match.captured(2).toInt() : 1;
        if (types && !match.captured(1).isEmpty() && !types->contains(match.captured(1))) {
            *types << match.captured(1);
        }
    }
    return count;
}

void addNode(GpuCount& count, QStringList& types, const QStringList& fields)
{
    static const QRegularExpression open("^(idle|mix|plnd)[~#-]?$");
    const int all = countGpus(fields[5], &types);
    const int used = countGpus(fields[6]);
    count.all += all;
    count.used += used;
    count.free += fields[4].contains(open) ? std::max(all - used, 0) : 0;
}

/// From what it asks for the job; for each node, and their number; for each task, and theirs; and what it was granted.
int gpusOfJob(const QString& cell)
{
    static const QRegularExpression granted(R"(gres/gpu=(\d+))");
    const auto part = [&cell](int place) { return cell.section(';', place, place).trimmed(); };
    const auto times = [&](int place) { return std::max(part(place).section('-', 0, 0).toInt(), 1); };
    // Only a cluster that accounts for GPUs names them in the grant.
    if (const QRegularExpressionMatch match = granted.match(part(5)); match.hasMatch()) {
        return match.captured(1).toInt();
    }
    return std::max({countGpus(part(0)), countGpus(part(1)) * times(2), countGpus(part(3)) * times(4)});
}

QStringList trimmedFields(const QString& line)
{
    QStringList fields = line.split('|');
    std::ranges::transform(fields, fields.begin(), [](const QString& field) { return field.trimmed(); });
    return fields;
}

} // namespace

Cluster readCluster(const Sections& probe)
{
    const Fields about(probe.text("slurm"));
    Cluster cluster{.version = about.has("slurm") ? about.text("slurm") : about.text("slurm-wlm"),
                    .hasPyxis = about.has("pyxis")};
    QSet<QString> nodes;
    QSet<QString> features;
    for (const QString& line : probe.lines("nodes")) {
        const QStringList fields = trimmedFields(line);
        if (fields.size() < 8) {
            cluster.complaint = line;
            continue;
        }
        const QString name = QString(fields[0]).remove('*');
        auto partition = std::ranges::find(cluster.partitions, name, &Partition::name);
        if (partition == cluster.partitions.end()) {
            partition = cluster.partitions.insert(partition, {name, name != fields[0], fields[1] == "up", fields[2]});
        }
        ++partition->nodes;
        addNode(partition->gpus, partition->gpuTypes, fields);
        if (!nodes.contains(fields[3])) {
            nodes << fields[3];
            features << fields[7];
            addNode(cluster.gpus, cluster.gpuTypes, fields);
        }
    }
    // sinfo reads each partition in a thread of its own, so their order changes from call to call.
    std::ranges::sort(cluster.partitions, {},
                      [](const Partition& each) { return std::pair(!each.isDefault, each.name); });
    cluster.targets = targetsNamedIn((cluster.gpuTypes + features.values()).join(' '));
    for (const QString& line : probe.lines("queue")) {
        if (const QStringList fields = trimmedFields(line); fields.size() >= 9) {
            cluster.jobs.push_back({fields[0], line.section('|', 8).trimmed(), fields[1], fields[2], fields[3],
                                    fields[4], gpusOfJob(fields[5]), fields[6], fields[7]});
        }
    }
    return cluster;
}

Cluster askCluster(Connection& connection, const std::stop_token& stop)
{
    const CommandResult result = connection.run({hostScript("slurm/probe")}, stop);
    return readCluster(Sections(plainText(result.out).toUtf8()));
}

Error notALoginNode(const QString& hostName)
{
    return {tr("%1 is not set to be a Slurm login node.").arg(hostName),
            tr("Leave out the Slurm options, or edit the host and tick Slurm ('rockyard-cli host edit %1 --slurm').")
                .arg(hostName)};
}

void cancelQueuedJob(Connection& connection, const QString& id, const std::stop_token& stop)
{
    static const QRegularExpression form(R"(\A\d[\d_+,%\[\]-]*\z)");
    const CommandResult result =
        id.contains(form) ? connection.run({hostScript("slurm/scancel"), {id}}, stop) : CommandResult{1};
    if (result.status != 0 || result.err.contains("error:")) {
        throw Error(tr("Slurm on %1 did not cancel job %2.").arg(connection.hostName(), id.left(80)),
                    tr("Check its number, and that it is yours."), result.complaint());
    }
}

} // namespace rockyard
