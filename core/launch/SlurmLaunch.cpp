#include "core/launch/SlurmLaunch.h"

#include "core/backends/Engine.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/LaunchFlags.h"
#include "core/launch/Mounts.h"
#include "core/launch/Variables.h"

#include <QUuid>

namespace rockyard {
namespace {

QString wholeImageName(const QString& reference)
{
    return nameToPull({.builder = Builder::Podman}, reference);
}

void askForResources(LaunchPlan& plan, int gpus, const SlurmRequest& request)
{
    plan.flags.push_back({{"--nodes=1", "--ntasks=1"}, tr("One container on one node.")});
    if (gpus > 0) {
        plan.flags.push_back(
            {{QString("--gres=gpu:%1").arg(gpus)}, tr("Slurm picks the GPUs, and only those are used.")});
    }
    if (const QStringList flags = request.flags(); !flags.isEmpty()) {
        plan.flags.push_back({flags, tr("What you ask of Slurm.")});
    }
}

void addPyxisFlags(SlurmPlan& plan, const ImageFacts& image)
{
    if (!image.id.isEmpty()) {
        throw Error(tr("Pyxis takes images from a registry, and %1 is on the cluster's shelf.").arg(image.reference),
                    tr("Use Podman or Apptainer, or push the image and launch it by its name in the registry."));
    }
    std::vector<Flag>& flags = plan.launch.flags;
    // Before version 4, enroot takes what stands before an @ for a user's name. All take a digest in a tag's place.
    static const QRegularExpression beforeDigest("(:[^:/@]*)?@");
    const QString name = wholeImageName(image.reference).replace(beforeDigest, ":");
    const QString source =
        name.startsWith("docker.io/") ? name.section('/', 1) : name.section('/', 0, 0) + '#' + name.section('/', 1);
    flags.push_back({{"--container-image=" + source}, tr("Pyxis pulls it on the node.")});
    QStringList mounts;
    for (const Mount& mount : plan.launch.mounts) {
        if ((mount.source + mount.target).contains(QRegularExpression("[,:]"))) {
            throw Error(tr("Pyxis can't mount %1.").arg(mount.source), tr("Choose a path without commas and colons."));
        }
        mounts << mount.source + ':' + mount.target + (mount.readOnly ? ":ro" : "");
    }
    if (!mounts.isEmpty()) {
        flags.push_back({{"--container-mounts=" + mounts.join(',')}, tr("Your workspace and data.")});
    }
    if (!plan.launch.workspace.isEmpty()) {
        flags.push_back({{"--container-workdir=" + plan.launch.workspace}, tr("Work starts in the workspace.")});
    }
    plan.task = QStringList{"/bin/sh", "-c", hostScript("slurm/pyxis"), "sh"};
}

QString describeVariables(const LaunchOptions& options)
{
    QStringList words;
    for (const QString& assignment : variableAssignments(options.env)) {
        if (!options.secrets.contains(assignment.section('=', 0, 0))) {
            words << shellQuote(assignment);
        }
    }
    for (const QString& variable : options.secrets.keys()) {
        requireVariableName(variable);
        words << QString(R"("%1=${%1?}")").arg(variable);
    }
    return words.join(' ');
}

QStringList podmanFlagsOnNode(const LaunchOptions& options, const LaunchDefaults& chosen)
{
    QStringList flags{"--userns=keep-id", "--group-add",   "keep-groups",
                      "--security-opt",   "label=disable", "--network=host"};
    flags << (options.hostIpc ? "--ipc=host"
                              : QString("--shm-size=%1g")
                                    .arg(options.sharedGigabytes > 0 ? options.sharedGigabytes : usualSharedGigabytes));
    if (chosen.debug) {
        flags << debuggingArguments();
    }
    if (chosen.rdma) {
        flags << rdmaArguments();
    }
    return flags;
}

QStringList taskOnNode(const QString& home, const ImageFacts& image, const LaunchOptions& options,
                       const LaunchPlan& plan)
{
    const bool homeIsMounted =
        std::ranges::any_of(plan.mounts, [&home](const Mount& mount) { return isWithin(home, mount.target); });
    QStringList folders;
    QStringList mounts;
    for (const Mount& mount : plan.mounts) {
        mounts << bindArguments(mount);
        // Podman would make the way there as another user, and Apptainer not at all.
        if (!homeIsMounted && isWithin(mount.target, home)) {
            const QString inside = '.' + mount.target.mid(home.size());
            folders << (mount.source == plan.workspace ? inside : inside.section('/', 0, -2));
        }
    }
    return {"sh",
            "-c",
            hostScript("slurm/container"),
            "sh",
            options.slurm.runtime,
            image.id.isEmpty() ? wholeImageName(image.reference) : image.id,
            homeIsMounted ? QString() : imageStem(image.reference),
            plan.workspace,
            shellJoin(folders),
            shellJoin(mounts),

            shellJoin(podmanFlagsOnNode(options, options.over(image.launch)))};
}

} // namespace

QStringList SlurmPlan::printable(const QStringList& command) const
{
    const QStringList setting =
        variables.isEmpty() ? QStringList() : QStringList{"env", "ROCKYARD_VARIABLES=" + variables};
    return setting + srun("rockyard-shell", command, command.isEmpty());
}

QStringList SlurmPlan::srun(const QString& jobName, const QStringList& command, bool onTerminal) const
{
    const QStringList shell{"/bin/sh", "-c", hostScript("launch/enter")};
    QStringList words{"srun", "--job-name=" + jobName};
    if (onTerminal) {
        words << "--pty";
    }
    return words + launch.arguments() + task + (command.isEmpty() ? shell : command);
}

int gpusToAskFor(const HostFacts& host, const QString& list)
{
    if (list == "none" || freeGpusWanted(list) > 0) {
        return freeGpusWanted(list);
    }
    if (!host.cluster) {
        return static_cast<int>(selectGpus(host, list).size());
    }
    if (list == "all" || list == discreteGpus) {
        return std::min(host.cluster->gpus.all, 1);
    }
    if (list.toInt() <= 0) {
        throw Error(tr("On %1 Slurm picks the GPUs, so '%2' can't name them.").arg(host.hostName, list.left(80)),
                    tr("Give their number, or none."));
    }
    return list.toInt();
}

SlurmPlan planSlurmLaunch(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options)
{
    const LaunchDefaults chosen = options.over(image.launch);
    const QString& runtime = options.slurm.runtime;
    const bool hasPyxis = host.cluster && host.cluster->hasPyxis;
    if (runtime == "pyxis" && host.cluster && !hasPyxis) {
        throw Error(tr("Slurm on %1 has no Pyxis.").arg(host.hostName), tr("Use Podman or Apptainer."));
    }
    SlurmPlan plan{.usesPyxis = runtime == "pyxis" || (runtime.isEmpty() && hasPyxis && image.id.isEmpty())};
    LaunchPlan& launch = plan.launch;
    planMounts(launch, chosen.workspace, options.mounts, host.account.home);
    askForResources(launch, gpusToAskFor(host, options.gpus), options.slurm);
    if (plan.usesPyxis) {
        addPyxisFlags(plan, image);
    } else {
        plan.task = taskOnNode(host.account.home, image, options, launch);
    }
    if (image.id.isEmpty() && host.cluster) {
        launch.notes << tr("The cluster does not have %1, so the node will try to pull it, with your own logins there.")
                            .arg(image.reference);
    }
    plan.variables = describeVariables(options);
    if (!chosen.ports.isEmpty()) {
        launch.notes << tr("Ports are not tunnelled from a compute node. The container is on that node's network.");
    }
    if (!image.editable.isEmpty()) {
        launch.notes << tr("On a cluster, editable components are used as the image has them.");
    }
    return plan;
}

ShellRequest SlurmLaunch::shell(const QStringList& command, std::optional<TerminalSize> terminal,
                                const std::stop_token& stop) const
{
    const QString name = "rockyard-shell-" + QUuid::createUuid().toString(QUuid::Id128).left(8);
    const QStringList words{"sh", "-c", hostScript("slurm/srun"),
                            "sh", name, stageVariables(*host.connection, variables, stop)};
    return {.command = words + plan.srun(name, command, terminal.has_value()), .terminal = terminal};
}

ImageFacts findClusterImage(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop)
{
    return request.imageId.isEmpty() ? inspectImage(host, request.image, stop).value_or(ImageFacts{request.image})
                                     : requireImage(host, request, stop);
}

LaunchOptions withClusterDefaults(const Services& services, const LaunchRequest& request)
{
    const SlurmRequest usual = storedHost(services, request.host).slurmDefaults;
    LaunchOptions options = request.options;
    // The rest of them, the partition too, are sized for builds.
    options.slurm = options.slurm.over({.account = usual.account});
    return options;
}

SlurmLaunch prepareSlurmLaunch(Services& services, const LaunchRequest& request, const std::stop_token& stop)
{
    const HostSession host = probeHostOnce(services, request.host, stop);
    const SlurmPlan plan =
        planSlurmLaunch(host.facts, findClusterImage(host, request, stop), withClusterDefaults(services, request));
    checkMounts(*host.connection, plan.launch, stop);
    return {host, plan, request.options.env};
}

} // namespace rockyard
