#include "core/backends/slurm/Srun.h"

#include "core/backends/Engine.h"
#include "core/backends/EngineFlags.h"
#include "core/backends/ImageVariables.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QRegularExpression>
#include <QtMath>

namespace rockyard {
namespace {

void askForResources(LaunchPlan& plan, int gpus, const SlurmRequest& request)
{
    plan.flags.push_back({{"--nodes=1", "--ntasks=1"}, tr("One container on one node.")});
    if (gpus > 0) {
        plan.flags.push_back(
            {{QString("--gres=gpu:%1").arg(gpus)}, tr("Slurm picks the GPUs, and only those are used.")});
    }
    if (const QStringList flags = request.flags(); !flags.isEmpty()) {
        plan.flags.push_back({flags, tr("The resources that you ask Slurm for.")});
    }
}

void addPyxisFlags(SlurmPlan& plan, const ImageFacts& image, const QString& startFolder)
{
    if (!image.id.isEmpty()) {
        throw Error(tr("Pyxis takes images from a registry, and %1 is stored only as an archive on the cluster.")
                        .arg(image.reference),
                    tr("Set 'Runs with' (--runtime) to Podman or Apptainer, or push the image and launch it by its "
                       "name in the registry."));
    }
    std::vector<Flag>& flags = plan.launch.flags;
    // Before version 4, enroot takes what stands before an @ for a user's name. All take a digest in a tag's place.
    static const QRegularExpression beforeDigest("(:[^:/@]*)?@");
    const QString name = withRegistry(image.reference).replace(beforeDigest, ":");
    const QString source =
        name.startsWith("docker.io/") ? name.section('/', 1) : name.section('/', 0, 0) + '#' + name.section('/', 1);
    flags.push_back(isSquashFile(image.reference)
                        ? Flag{{"--container-image=" + image.reference}, tr("Pyxis unpacks that file on the node.")}
                        : Flag{{"--container-image=" + source}, tr("Pyxis pulls it on the node.")});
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
    if (!startFolder.isEmpty()) {
        flags.push_back({{"--container-workdir=" + startFolder}, tr("This is the working folder.")});
    }
    plan.script = hostScript("slurm/pyxis");
}

QString describeVariables(const ContainerSpec& spec)
{
    QStringList words;
    for (const auto& [variable, value] : spec.variables.asKeyValueRange()) {
        words << shellQuote(variable + '=' + value);
    }
    for (const QString& variable : spec.secrets.keys()) {
        words << QString(R"("%1=${%1?}")").arg(variable);
    }
    return words.join(' ');
}

QStringList engineFlagsOnNode(const ContainerSpec& spec, const QString& home, const QStringList& own,
                              const QString& lockedMemory)
{
    QStringList flags = own + QStringList{"--security-opt", "label=disable", "--network=host"};
    flags << (spec.sharedGigabytes == 0 ? "--ipc=host" : QString("--shm-size=%1g").arg(spec.sharedGigabytes));
    for (const Correction& correction : correctImageVariables(spec, home)) {
        for (const auto& [name, value] : correction.variables.asKeyValueRange()) {
            flags << "--env=" + name + '=' + value;
        }
    }
    if (spec.debug) {
        flags << debuggingArguments();
    }
    if (spec.rdma) {
        flags << rdmaArguments();
    }
    // Podman takes the job's own limits whole, or else those that are named.
    TextMap ulimits = spec.limits.ulimits;
    if (spec.rdma || ulimits.remove("memlock") > 0) {
        ulimits.remove("memlock");
        flags << "--ulimit=" + lockedMemory;
    }
    for (const auto& [name, value] : ulimits.asKeyValueRange()) {
        if (!flags.contains("--ulimit=host")) {
            flags << "--ulimit=" + name + '=' + value;
        }
    }
    return flags;
}

QStringList argumentsOnNode(const QString& home, const ContainerSpec& spec, const QString& runtime, const QString& held)
{
    const ImageFacts& image = spec.image;
    const bool homeIsMounted =
        std::ranges::any_of(spec.mounts, [&home](const Mount& mount) { return isWithin(home, mount.target); });
    QStringList folders;
    QStringList mounts;
    for (const Mount& mount : spec.mounts) {
        mounts << bindArguments(mount);
        // Podman would make the way there as another user, and Apptainer not at all.
        if (!homeIsMounted && isWithin(mount.target, home)) {
            const QString inside = '.' + mount.target.mid(home.size());
            folders << (mount.source == spec.workspace || mount.target == spec.workFolder ? inside
                                                                                          : inside.section('/', 0, -2));
        }
    }
    return {runtime, image.id.isEmpty() ? withRegistry(image.reference) : held,
            homeIsMounted ? QString() : imageStem(image.reference), spec.startFolder(), shellJoin(folders),
            shellJoin(mounts),

            shellJoin(engineFlagsOnNode(spec, home, {"--cap-add", "SYS_NICE"}, "memlock=-1:-1")),
            // Without root, it can lock no more than the job may.
            shellJoin(engineFlagsOnNode(
                spec, home, {spec.asRoot ? "--user=0:0" : "--userns=keep-id", "--group-add", "keep-groups"}, "host"))};
}

} // namespace

std::vector<SlurmRuntime> slurmRuntimes()
{
    return {{"podman", "Podman"},
            {"apptainer", "Apptainer"},
            {"singularity", "Singularity"},
            {"docker", "Docker"},
            {"pyxis", "Pyxis", &Cluster::hasPyxis}};
}

QStringList SlurmPlan::printable(const QStringList& command) const
{
    const QStringList setting =
        variables.isEmpty() ? QStringList() : QStringList{"env", "ROCKYARD_VARIABLES=" + variables};
    return setting + srun("rockyard-shell", command, command.isEmpty());
}

QStringList SlurmPlan::srun(const QString& jobName, const QStringList& command, bool onTerminal) const
{
    const Startup& startup = launch.startup;
    QStringList words{"srun", "--job-name=" + jobName};
    if (onTerminal) {
        words << "--pty";
    }
    return words + launch.arguments() + QStringList{"/bin/sh", "-c", script, "sh"} + arguments +
           (command.isEmpty() ? startup.beforeShell(false) : cacheSeeder(arguments) + startup.once(command));
}

QStringList SlurmPlan::resources(int nodes) const
{
    QStringList flags = launch.arguments().filter(QRegularExpression("^--(?!container-|nodes=|ntasks=)"));
    return flags << QString("--nodes=%1").arg(nodes) << QString("--ntasks=%1").arg(nodes) << "--ntasks-per-node=1";
}

QStringList SlurmPlan::step() const
{
    return launch.arguments().filter(QRegularExpression("^--container-")) + QStringList{"/bin/sh", "-c", script, "sh"} +
           arguments;
}

QString SlurmPlan::sbatchScript(const ImageFacts& image, const QString& remark) const
{
    QString text = "#!/bin/sh\n#SBATCH --job-name=" + plainName(imageStem(image.reference)) + '\n';
    QStringList pyxis{"exec", "srun"};
    for (const QString& flag : launch.arguments()) {
        if (flag.startsWith("--container-")) {
            pyxis << flag;
        } else {
            text += "#SBATCH " + flag + '\n';
        }
    }
    text += QString("# Runs a command in %1: sbatch THIS_FILE python3 train.py\n").arg(image.reference) + remark;
    text += launch.startup.command.isEmpty() ? hostScript("slurm/needs-command") : QString();
    if (!variables.isEmpty()) {
        text += "export ROCKYARD_VARIABLES=" + shellQuote(variables) + '\n';
    }
    if (const Startup& startup = launch.startup; !startup.isEmpty() || !startup.entrypoint.isEmpty()) {
        text += "set -- " + shellJoin(startup.beforeArguments()) + " \"$@\"\n";
    }
    return usesPyxis ? text + shellJoin(pyxis << "/bin/sh" << "-c" << script << "sh") + " \"$@\"\n"
                     : text + "set -- " + shellJoin(argumentsByName + cacheSeeder(arguments)) + " \"$@\"\n\n" + script;
}

SlurmPlan renderForSlurm(const HostFacts& host, const ContainerSpec& spec, const SlurmRequest& request)
{
    const ImageFacts& image = spec.image;
    const QString& runtime = request.runtime;
    const bool hasPyxis = host.cluster && host.cluster->hasPyxis;
    const bool isFile = isSquashFile(image.reference);
    if (isFile && ((host.cluster && !hasPyxis) || !QStringList{"", "pyxis"}.contains(runtime))) {
        throw Error(tr("Only Pyxis can start a .sqsh file."),
                    tr("Use a cluster that has it, or give an image's name."));
    }
    if (runtime == "pyxis" && host.cluster && !hasPyxis) {
        throw Error(tr("Slurm on %1 has no Pyxis.").arg(host.hostName),
                    tr("Set 'Runs with' (--runtime) to Podman or Apptainer."));
    }
    SlurmPlan plan{.usesPyxis = isFile || runtime == "pyxis" || (runtime.isEmpty() && hasPyxis && image.id.isEmpty())};
    LaunchPlan& launch = plan.launch;
    launch = {.notes = spec.notes, .workspace = spec.workspace, .mounts = spec.mounts, .startup = spec.startup};
    launch.syncedCopy = spec.syncedCopy;
    const Limits& limits = spec.limits;
    const int gigabytes = qCeil(static_cast<double>(limits.memoryBytes) / (1 << 30));
    askForResources(launch, spec.gpuCount, request.over({.cpus = qCeil(limits.cpus), .memoryGigabytes = gigabytes}));
    if (!limits.ulimits.isEmpty()) {
        launch.notes << tr("On a Slurm node, only Docker is sure to set the limits %1. Other runtimes may keep the "
                           "Slurm job's limits.")
                            .arg(limits.ulimits.keys().join(", "));
    }
    if (plan.usesPyxis) {
        addPyxisFlags(plan, image, spec.startFolder());
    } else {
        plan.script = hostScript("slurm/container");
        plan.arguments = argumentsOnNode(host.account.home, spec, runtime, image.id);
        plan.argumentsByName = argumentsOnNode(host.account.home, spec, runtime, image.reference);
    }
    if (image.id.isEmpty() && host.cluster && !isFile) {
        launch.notes << tr("The cluster does not have %1, so the node will try to pull it, with your own logins there.")
                            .arg(image.reference);
    }
    plan.variables = describeVariables(spec);
    launch.ports = spec.ports;
    if (!spec.ports.isEmpty()) {
        launch.notes << tr("The container shares its node's network, so other users of the node can reach its ports. "
                           "Have its servers listen on 127.0.0.1 and ask for a token.");
    }
    if (!image.editable.isEmpty()) {
        launch.notes << tr("Components are not editable on a cluster, so the image's copies are used.");
    }
    return plan;
}

} // namespace rockyard
