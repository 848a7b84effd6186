#include "core/probe/Health.h"

#include "core/backends/Backend.h"
#include "core/backends/Scheduler.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Text.h"
#include "core/inventory/Inventory.h"

namespace rockyard {
namespace {

using Issues = std::vector<HealthIssue>;

// An image with ROCm and PyTorch takes 30 GB or more.
constexpr qint64 comfortableBytes = 50LL << 30;
constexpr qint64 leastBytes = 2LL << 30;
constexpr qint64 comfortableInodes = 500'000;

void checkDrivers(const HostFacts& facts, Issues& issues)
{
    const bool hasAmd = std::ranges::any_of(facts.gpus, &Gpu::isAmd);
    const bool hasNvidia = !facts.nvidiaDriver.version.isEmpty();
    if (hasAmd ? !facts.devices.contains("/dev/kfd") : facts.amdDriver.cardsOnBus > 0 && facts.hiddenGpus == 0) {
        issues.push_back({"amd-driver", !hasNvidia,
                          tr("There is an AMD GPU, but the amdgpu driver does not offer it for compute."),
                          tr("Load the driver. If that fails, install AMD's package amdgpu-dkms and restart."),
                          "sudo modprobe amdgpu"});
    }
    if (!hasNvidia && facts.nvidiaDriver.cardsOnBus > 0) {
        issues.push_back({"nvidia-driver", !hasAmd, tr("There is an NVIDIA GPU, but its driver does not answer."),
                          tr("Load the driver. If that fails, install it, or restart after an update of it."),
                          "sudo modprobe nvidia", facts.nvidiaDriver.complaint});
    }
    if (facts.hiddenGpus > 0) {
        issues.push_back(
            {"hidden-gpus", false, tr("This login may not see %1 of the GPUs or partitions.").arg(facts.hiddenGpus),
             tr("A scheduler or a container limits the devices of this login. Request more there if you need them.")});
    }
    if (!hasNvidia || !facts.engine || (facts.hasNvidiaToolkit && !backendOf(facts).needsCdi)) {
        return;
    }
    if (!facts.cdiNames().isEmpty() && !facts.nvidiaCdi.missingFile.isEmpty()) {
        issues.push_back({"nvidia-toolkit", false,
                          tr("NVIDIA's CDI specification is out of date: %1 is gone.").arg(facts.nvidiaCdi.missingFile),
                          tr("Generate it again:"), facts.nvidiaCdi.commandToWrite()});
    } else if (facts.cdiNames().isEmpty()) {
        issues.push_back({"nvidia-toolkit", false, tr("The engine can't pass NVIDIA GPUs into containers."),
                          tr("Install the NVIDIA Container Toolkit, then run:"),
                          backendOf(facts).needsCdi ? facts.nvidiaCdi.commandToWrite() : fixCommand("nvidia-runtime")});
    }
}

void checkDeviceAccess(const HostFacts& facts, Issues& issues)
{
    QStringList paths{"/dev/kfd"};
    for (const Gpu& gpu : facts.gpus) {
        paths << gpu.device;
    }
    const EngineFacts engine = facts.engine.value_or(EngineFacts{.rootless = true});
    bool needsGroup = false;
    for (const auto& [path, node] : facts.devices) {
        needsGroup = needsGroup || (paths.contains(path) && !node.openToAll);
        if (!paths.contains(path) || node.userCanOpen) {
            continue;
        }
        const QString group = node.groupName.isEmpty() ? QString::number(node.groupId) : node.groupName;
        const bool hasOwnGroup = node.groupId != 0;
        issues.push_back(
            {"device-group", engine.rootless,
             hasOwnGroup ? tr("You are not in the group %1, which owns %2.").arg(group, path)
                         : tr("Only root may open %1.").arg(path),
             QString(engine.rootless ? ""
                                     : tr("Containers still get the GPUs, but your programs on the host don't. ")) +
                 tr("An administrator can run this; reconnect afterwards:"),
             hasOwnGroup ? shellJoin({"sudo", "usermod", "-aG", group, facts.account.name})
                         : fixCommand("open-devices")});
        break;
    }
    if (needsGroup && backendOf(engine).needsCrunForGroups && engine.runtime != "crun") {
        issues.push_back(
            {"crun", true, tr("Podman has no working crun, so its containers lose the group that opens the GPUs."),
             facts.hybridCgroups
                 ? tr("crun refuses this machine's hybrid cgroups. Add this to the kernel's command line, and restart:")
                 : tr("Install it:"),
             facts.hybridCgroups ? "systemd.unified_cgroup_hierarchy=1" : "sudo apt install crun"});
    }
}

void checkStorage(const EngineFacts& engine, Issues& issues)
{
    const QString usage = shellJoin(engine.command + QStringList{"system", "df"});
    const QString advice = tr("See what uses the space, and remove what is yours:");
    if (engine.freeBytes < comfortableBytes) {
        issues.push_back(
            {"low-disk", engine.freeBytes < leastBytes,
             tr("Only %1 is free for images in %2.").arg(formatBytes(engine.freeBytes), engine.storageFolder),
             tr("An image with ROCm and PyTorch takes 30 GB or more. ") + advice, usage});
    }
    if (const qint64 inodes = engine.freeInodes.value_or(comfortableInodes); inodes < comfortableInodes) {
        issues.push_back({"low-inodes", inodes < comfortableInodes / 50,
                          tr("Only %1 more files fit in %2.").arg(inodes).arg(engine.storageFolder), advice, usage});
    }
    if (backendOf(engine).failsOnNetworkStorage && QStringList{"nfs", "lustre", "gpfs"}.contains(engine.storageType)) {
        issues.push_back({"network-store", false,
                          tr("Podman keeps its images on a network file system, where pulls and builds fail."),
                          tr("Move its store to a local disk, for example:"), fixCommand("local-store")});
    }
}

void checkSubordinateIds(const HostFacts& facts, Issues& issues)
{
    if (facts.engine && facts.engine->lacksSubordinateIds) {
        issues.push_back({"subordinate-ids", true,
                          tr("Your account has no subordinate ids, so Podman can't unpack most images."),
                          tr("An administrator can give you a range. Run 'podman system migrate' afterwards:"),
                          fixCommand("subordinate-ids", {{"user", facts.account.name}})});
    }
}

void checkLogout(const HostFacts& facts, Issues& issues)
{
    if (facts.account.killedAtLogout) {
        issues.push_back({"logout-kills", false,
                          tr("This host kills your processes at logout, so a build ends when its connection drops."),
                          tr("An administrator can exempt you:"),
                          fixCommand("keep-builds", {{"user", facts.account.name}})});
    }
    if (facts.account.endsAtLogout && facts.engine && facts.engine->rootless) {
        issues.push_back({"no-linger", false, tr("Your containers may stop when your last login ends."),
                          tr("To keep them running after you log out, run:"), "loginctl enable-linger"});
    }
}

} // namespace

std::vector<HealthIssue> checkHealth(const HostFacts& facts)
{
    Issues issues;
    if (const auto& problem = facts.engineProblem; problem && !facts.mayBeLoginNode()) {
        issues.push_back({"engine", true, problem->summary(), problem->lead(), problem->fix(), problem->detail()});
    }
    if (schedulerOf(facts).allocates()) {
        if (const Cluster cluster = facts.cluster.value_or(Cluster()); cluster.partitions.empty() && facts.engine) {
            issues.push_back({"slurm", true, tr("Slurm lists no partitions."),
                              tr("See whether its controller answers:"), "sinfo", cluster.complaint});
        }
        return issues;
    }
    checkDrivers(facts, issues);
    checkDeviceAccess(facts, issues);
    if (facts.engine) {
        checkStorage(*facts.engine, issues);
    }
    checkSubordinateIds(facts, issues);
    checkLogout(facts, issues);
    std::ranges::stable_partition(issues, &HealthIssue::blocks);
    return issues;
}

std::optional<HealthIssue> checkReservation(const Host& host, const QDateTime& now)
{
    const qint64 seconds = now.secsTo(host.reservedUntil);
    if (!host.reservedUntil.isValid() || seconds > 24LL * 3600) {
        return std::nullopt;
    }
    const QString end = formatReservationEnd(host.reservedUntil);
    return HealthIssue{"reservation", false,
                       tr("Your reservation of %1 %2 on %3.").arg(host.name, seconds > 0 ? "ends" : "ended", end),
                       tr("Renew it, then edit the host and update Reserved until (--reserved-until).")};
}

} // namespace rockyard
