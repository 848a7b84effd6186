#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/backends/slurm/Cluster.h"

namespace rockyard {
ROCKYARD_JSON(QueuedJob, id, name, state, partition, timeUsed, timeLimit, gpus, nodes, reason) // NOLINT
} // namespace rockyard

namespace rockyard::cli {
namespace {

HostSession namedCluster(const Context& context, const OneHost& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    if (!host.facts.cluster) {
        throw notALoginNode(host.facts.hostName);
    }
    host.facts.requireEngine();
    return host;
}

Json partitionJson(const Partition& partition)
{
    return {{"name", partition.name},           {"default", partition.isDefault},   {"up", partition.isUp},
            {"timeLimit", partition.timeLimit}, {"nodes", partition.nodes},         {"gpuTypes", partition.gpuTypes},
            {"gpus", partition.gpus.all},       {"gpusInUse", partition.gpus.used}, {"gpusFree", partition.gpus.free}};
}

void printCluster(const Cluster& cluster)
{
    QList<QStringList> rows{{"PARTITION", "STATE", "NODES", "GPUS", "FREE", "IN USE", "TIME LIMIT"}};
    for (const Partition& each : cluster.partitions) {
        rows << QStringList{each.name + (each.isDefault ? " (default)" : ""),
                            each.isUp ? "up" : "closed",
                            QString::number(each.nodes),
                            QString("%1 %2").arg(each.gpus.all).arg(each.gpuTypes.join(", ")).trimmed(),
                            QString::number(each.gpus.free),
                            QString::number(each.gpus.used),
                            each.timeLimit};
    }
    printTable(rows);
    rows = {{"JOB", "NAME", "STATE", "PARTITION", "GPUS", "TIME", "WHERE OR WHY"}};
    for (const QueuedJob& job : cluster.jobs) {
        rows << QStringList{job.id,       job.name,        job.state, job.partition, QString::number(job.gpus),
                            job.timeUsed, job.whereOrWhy()};
    }
    printLine(cluster.jobs.empty() ? "\nYou have no jobs there." : "");
    printTable(cluster.jobs.empty() ? QList<QStringList>() : rows);
}

int clusterShow(const Context& context, const OneHost& options)
{
    const HostSession host = namedCluster(context, options);
    const Cluster cluster = host.facts.cluster.value_or(Cluster());
    if (cluster.partitions.empty()) {
        throw Error(QString("Slurm on %1 lists no partitions.").arg(host.facts.hostName),
                    "Run sinfo there, to see whether its controller answers.", cluster.complaint);
    }
    if (context.json) {
        printJson({{"version", cluster.version},
                   {"pyxis", cluster.hasPyxis},
                   {"targets", cluster.targets},
                   {"partitions", toJsonArray(cluster.partitions, partitionJson)},
                   {"jobs", cluster.jobs}});
    } else {
        printCluster(cluster);
    }
    return 0;
}

struct QueuedJobOptions : OneHost {
    const QString& job = syntax.text("JOB", "The Slurm job id", {.required = true});
};

int clusterCancel(const Context& context, const QueuedJobOptions& options)
{
    cancelQueuedJob(*namedCluster(context, options).connection, options.job, context.stop);
    return printResult(context, {{"id", options.job}}, QString("Slurm is ending job %1.").arg(options.job));
}

} // namespace

void declareClusterCommands(Syntax program)
{
    const Syntax cluster = program.group("cluster", "Slurm clusters, reached through a login node");
    cluster.command("show", "Show a cluster's partitions, their GPUs and your jobs", clusterShow);
    cluster.command("cancel", "Cancel one of your Slurm jobs", clusterCancel);
}

} // namespace rockyard::cli
