#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/FleetOutput.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/images/Images.h"
#include "core/inventory/Registry.h"
#include "core/probe/Cluster.h"

#include <unistd.h>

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

QJsonObject partitionJson(const Partition& partition)
{
    return {{"name", partition.name},         {"default", partition.isDefault},
            {"up", partition.isUp},           {"timeLimit", partition.timeLimit},
            {"nodes", partition.nodes},       {"gpuTypes", QJsonArray::fromStringList(partition.gpuTypes)},
            {"gpus", partition.gpus.all},     {"gpusInUse", partition.gpus.used},
            {"gpusFree", partition.gpus.free}};
}

QJsonObject queuedJobJson(const QueuedJob& job)
{
    return {{"id", job.id},
            {"name", job.name},
            {"state", job.state},
            {"partition", job.partition},
            {"timeUsed", job.timeUsed},
            {"timeLimit", job.timeLimit},
            {"gpus", job.gpus},
            {"nodes", job.nodes},
            {"reason", job.reason}};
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

struct CopyOptions : CommandOptions {
    QString host;
    QString image;
    Receivers receivers;
    bool replace = false;

    void declare(Syntax syntax) override
    {
        declareHost(syntax, host, "--from");
        syntax.text("IMAGE", image, "The image").required();
        syntax.texts("--to", receivers.hosts, "The hosts that get it").withCommas();
        receivers.declare(syntax);
        syntax.flag("--replace", replace, "Take the name even if another's image, or a newer one, has it");
    }
    void check() const override
    {
        if (receivers.areNone()) {
            refuseUsage("--to or --tagged is required");
        }
    }
};

int imageCopy(const Context& context, const CopyOptions& options)
{
    settleLogin(context, options.host);
    const CopyRequest request{options.image, options.host, chosenHosts(context, options.receivers),
                              options.receivers.route, options.replace};
    return printDeliveries(context, copyImage(context.services, request, deliveryNotes(), context.stop));
}

int imagePush(const Context& context, const OneImage& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const ImageFacts image = requireImage(host, {.image = options.image}, context.stop);
    const PushedImage pushed = publishImage(
        context.services, host, image, [](const TransferProgress& progress) { printNote(progress.text); },
        context.stop);
    if (context.json) {
        printJson(QJsonObject{{"name", pushed.name}, {"digest", pushed.digest}});
    } else {
        printLine(pushed.name);
    }
    return 0;
}

int registryShow(const Context& context)
{
    const Registry registry = findRegistry(context.services);
    if (context.json) {
        printJson(QJsonObject{{"address", textOrNull(registry.address)}, {"user", textOrNull(registry.user)}});
    } else if (registry.isSet()) {
        printLine(QString("Images go through %1, with %2.")
                      .arg(registry.address,
                           registry.user.isEmpty() ? "the hosts' own logins" : "the login of " + registry.user));
    } else {
        printLine("No registry is set, so images are streamed over SSH.");
    }
    return 0;
}

struct RegistryOptions : CommandOptions {
    QString destination;
    QString user;

    void declare(Syntax syntax) override
    {
        syntax.text("ADDRESS", destination, "HOST[:PORT][/PATH]").required();
        syntax.text("--user", user, "Log in as this user; the password is read from standard input");
    }
};

int registrySet(const Context& context, const RegistryOptions& options)
{
    const Registry registry{options.destination, options.user};
    const QString password = registry.user.isEmpty()
                                 ? QString()
                                 : ask(QString("Password of %1: ").arg(registry.user), Echo::Off, context.stop);
    if (!saveRegistry(context.services, registry, password, context.stop)) {
        throw Error("The registry is set, but there is no keychain to keep its password in.",
                    "Start one, such as gnome-keyring. Or leave out --user, and log in on each host.");
    }
    return registryShow(context);
}

int registryRemove(const Context& context)
{
    forgetRegistry(context.services, context.stop);
    return registryShow(context);
}

int clusterShow(const Context& context, const OneHost& options)
{
    const HostSession host = namedCluster(context, options);
    const Cluster cluster = host.facts.cluster.value_or(Cluster());
    if (cluster.partitions.empty()) {
        throw Error(QString("Slurm on %1 names no partition.").arg(host.facts.hostName),
                    "Run sinfo there, to see whether its controller answers.", cluster.complaint);
    }
    if (context.json) {
        printJson(QJsonObject{{"version", cluster.version},
                              {"pyxis", cluster.hasPyxis},
                              {"targets", QJsonArray::fromStringList(cluster.targets)},
                              {"partitions", toJsonArray(cluster.partitions, partitionJson)},
                              {"jobs", toJsonArray(cluster.jobs, queuedJobJson)}});
    } else {
        printCluster(cluster);
    }
    return 0;
}

struct QueuedJobOptions : OneHost {
    QString job;

    void declare(Syntax syntax) override
    {
        OneHost::declare(syntax);
        syntax.text("JOB", job, "Slurm's number for it").required();
    }
};

int clusterCancel(const Context& context, const QueuedJobOptions& options)
{
    cancelQueuedJob(*namedCluster(context, options).connection, options.job, context.stop);
    if (context.json) {
        printJson(QJsonObject{{"id", options.job}});
    } else {
        printLine(QString("Slurm is ending job %1.").arg(options.job));
    }
    return 0;
}

} // namespace

void declareFleetCommands(Syntax program, Syntax images)
{
    images.command("copy", "Copy one to other hosts", imageCopy);
    images.command("push", "Push one to your registry", imagePush);
    const Syntax registry = program.group("registry", "The registry through which images go to other hosts");
    registry.command("set", "Use this one", registrySet);
    registry.command("show", "Print which one is set", registryShow);
    registry.command("remove", "Use none, and forget its password", registryRemove);
    const Syntax cluster = program.group("cluster", "Slurm, through a login node");
    cluster.command("show", "Show its partitions, their GPUs and your jobs", clusterShow);
    cluster.command("cancel", "Cancel one of your jobs", clusterCancel);
}

} // namespace rockyard::cli
