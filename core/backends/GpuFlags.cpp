#include "core/backends/GpuFlags.h"

#include "core/backends/EngineFlags.h"

#include <set>

namespace rockyard {
namespace {

void addGroups(LaunchPlan& plan, const HostFacts& host)
{
    const EngineFacts& engine = host.requireEngine();
    std::set<uint> groups;
    QStringList closedToUser;
    for (const QString& path : plan.devices) {
        if (const DeviceNode& node = host.devices.at(path); !node.openToAll) {
            groups.insert(node.groupId);
            if (!node.userCanOpen) {
                closedToUser << path;
            }
        }
    }
    if (!engine.rootless) {
        for (const uint group : groups) {
            plan.flags.push_back({{"--group-add", QString::number(group)},
                                  tr("This group owns the GPU devices. Its name may differ in the image.")});
        }
    } else if (groups.empty()) {
        return;
    } else if (!engine.isPodman()) {
        plan.notes << tr("Rootless Docker can't pass your groups into a container, so the container can't open the "
                         "GPUs. An administrator of %1 can open them to all users with this udev rule: %2")
                          .arg(host.hostName, R"(SUBSYSTEM=="kfd|drm", KERNEL=="kfd|renderD*", MODE="0666")");
    } else if (!closedToUser.isEmpty()) {
        plan.notes << tr("Your account on %1 can't open %2. Ask an administrator to add you to the group with "
                         "id %3, then reconnect.")
                          .arg(host.hostName, closedToUser.front())
                          .arg(host.devices.at(closedToUser.front()).groupId);
    } else if (engine.runtime == "crun") {
        plan.flags.push_back({{"--group-add", "keep-groups"}, tr("Rootless containers otherwise lose your groups.")});
    } else {
        plan.notes << tr("Podman can pass your groups into a container only with the crun runtime, so the GPUs may not "
                         "open. An administrator must install crun, and boot the host with cgroups version 2.");
    }
}

std::vector<Gpu> ofVendor(std::vector<Gpu> gpus, bool amd)
{
    std::erase_if(gpus, [amd](const Gpu& gpu) { return gpu.isAmd() != amd; });
    return gpus;
}

void addAmdGpus(LaunchPlan& plan, const HostFacts& host, const std::vector<Gpu>& gpus)
{
    const EngineFacts& engine = host.requireEngine();
    const std::vector<Gpu> all = ofVendor(host.gpus, true);
    // Without a device cgroup ROCm sees every GPU in sysfs, and fails to start if one's render node is missing.
    const bool mustMask = engine.rootless && gpus.size() < all.size();
    const auto addDevice = [&](const QString& path, const QString& reason) {
        if (host.devices.contains(path)) {
            plan.devices << path;
            plan.flags.push_back({{"--device", path}, reason});
        } else {
            plan.notes << tr("%1 lists a GPU but has no %2. Check its amdgpu driver.").arg(host.hostName, path);
        }
    };
    addDevice("/dev/kfd", tr("The device through which ROCm talks to the GPU driver."));
    for (const Gpu& gpu : mustMask ? all : gpus) {
        addDevice(gpu.device, tr("GPU %1, %2.").arg(gpu.index).arg(gpu.name.isEmpty() ? gpu.target : gpu.name));
    }
    addGroups(plan, host);
    if (mustMask) {
        QStringList indices;
        for (const Gpu& gpu : gpus) {
            indices << QString::number(gpu.index);
        }
        plan.flags.push_back(
            {{"--env", "ROCR_VISIBLE_DEVICES=" + indices.join(',')}, tr("ROCm uses only the chosen GPUs.")});
        plan.notes << tr(
            "A rootless engine can't isolate GPUs, so the others are only hidden by ROCR_VISIBLE_DEVICES.");
    }
    if (!engine.isPodman()) {
        plan.flags.push_back({{"--cap-add", "SYS_NICE"},
                              tr("Docker's default seccomp profile stops ROCm from placing memory near a GPU.")});
    }
}

/// As the host's CDI specification has them. Empty if it lacks one.
QStringList cdiNames(const HostFacts& host, const std::vector<Gpu>& gpus)
{
    const std::vector<Gpu> all = ofVendor(host.gpus, false);
    QStringList addresses;
    std::ranges::transform(all, std::back_inserter(addresses), &Gpu::pci);
    addresses.removeDuplicates();
    const QStringList known = host.cdiNames();
    QStringList names;
    for (const Gpu& gpu : gpus) {
        const QString place = QString::number(addresses.indexOf(gpu.pci)) +
                              (gpu.partition < 0 ? QString() : ':' + QString::number(gpu.partition));
        names << (known.contains(gpu.id) ? gpu.id : place);
    }
    if (std::ranges::all_of(names, [&](const QString& name) { return known.contains(name); })) {
        return names;
    }
    // Under WSL2 the specification has no other name.
    return gpus.size() == all.size() && known == QStringList{"all"} ? known : QStringList();
}

// Only its UUIDs show that a specification was written for these very GPUs and slices.
bool isCdiSafe(const HostFacts& host, const std::vector<Gpu>& gpus, const QStringList& names)
{
    return host.nvidiaCdi.missingFile.isEmpty() && std::ranges::equal(names, gpus, {}, {}, &Gpu::id);
}

void addNvidiaGpus(LaunchPlan& plan, const HostFacts& host, const std::vector<Gpu>& gpus)
{
    const EngineFacts& engine = host.requireEngine();
    const QStringList names = cdiNames(host, gpus);
    const bool hookWorks = !engine.isPodman() && host.hasNvidiaToolkit && engine.rootless == host.nvidiaSkipsCgroups;
    if (!names.isEmpty() && (!hookWorks || isCdiSafe(host, gpus, names))) {
        if (!host.nvidiaCdi.missingFile.isEmpty()) {
            plan.notes << tr("NVIDIA's CDI specification names %1, which is gone. An administrator of %2 must run: %3")
                              .arg(host.nvidiaCdi.missingFile, host.hostName, host.nvidiaCdi.commandToWrite());
        }
        for (const QString& name : names) {
            plan.flags.push_back(
                {{"--device", "nvidia.com/gpu=" + name}, tr("An NVIDIA GPU, with its driver's libraries.")});
        }
    } else if (!engine.isPodman() && host.hasNvidiaToolkit) {
        QStringList ids;
        std::ranges::transform(gpus, std::back_inserter(ids), &Gpu::id);
        // Docker reads the value as CSV, so the quotes are part of it.
        plan.flags.push_back(
            {{"--gpus", "\"device=" + ids.join(',') + '"'}, tr("The NVIDIA GPUs, with their driver's libraries.")});
        if (engine.rootless && !host.nvidiaSkipsCgroups) {
            plan.notes << tr("In rootless Docker, NVIDIA's toolkit fails until an administrator runs: sudo nvidia-ctk "
                             "config --set nvidia-container-cli.no-cgroups --in-place");
        }
    } else {
        const QString note =
            host.hasNvidiaToolkit || !host.nvidiaCdi.names.isEmpty()
                ? tr("The container gets no NVIDIA GPU. An administrator of %1 must run: sudo nvidia-ctk %2")
                : tr("The container gets no NVIDIA GPU. An administrator of %1 must install the NVIDIA Container "
                     "Toolkit and run: sudo nvidia-ctk %2");
        plan.notes << note.arg(host.hostName, engine.isPodman() ? "cdi generate --output=/etc/cdi/nvidia.yaml"
                                                                : "runtime configure --runtime=docker");
        plan.gpus = ofVendor(plan.gpus, true);
        return;
    }
    for (const Gpu& gpu : gpus) {
        if (host.devices.contains(gpu.device) && !plan.devices.contains(gpu.device)) {
            plan.devices << gpu.device;
        }
    }
}

} // namespace

LaunchPlan planGpuAccess(const HostFacts& host, const std::vector<Gpu>& chosen)
{
    LaunchPlan plan{chosen};
    if (const std::vector<Gpu> amd = ofVendor(chosen, true); !amd.empty()) {
        addAmdGpus(plan, host, amd);
    }
    if (const std::vector<Gpu> nvidia = ofVendor(chosen, false); !nvidia.empty()) {
        addNvidiaGpus(plan, host, nvidia);
    }
    return plan;
}

QStringList flagsOfOneGpu(const HostFacts& host, const Gpu& gpu)
{
    QStringList words;
    for (const Flag& flag :
         host.requireEngine().isDesktop && !host.isWsl ? std::vector<Flag>() : planGpuAccess(host, {gpu}).flags) {
        words << flag.arguments.join('=');
    }
    return words;
}

void addWslGpus(LaunchPlan& plan, const HostFacts& host)
{
    const QString dxcore = host.wslLibraries.filter("libdxcore").value(0);
    const QString bridge = host.wslLibraries.filter("librocdxg").value(0);
    const QString runtime = host.wslLibraries.filter("libhsa-runtime").value(0);
    if (!host.devices.contains("/dev/dxg") || dxcore.isEmpty()) {
        plan.notes << tr("WSL2 gives %1 no GPU. Install AMD's driver in Windows, then run 'wsl --update' there.")
                          .arg(host.hostName);
        return;
    }
    if (bridge.isEmpty() && runtime.isEmpty()) {
        plan.notes << tr("The container gets no GPU. Under WSL2 ROCm needs AMD's librocdxg, which an "
                         "administrator of %1 must install in /opt/rocm/lib.")
                          .arg(host.hostName);
        return;
    }
    plan.devices << "/dev/dxg";
    plan.flags.push_back({{"--device", "/dev/dxg"}, tr("Under WSL2 all GPUs are behind this device.")});
    addGroups(plan, host);
    plan.flags.push_back({bindArguments({dxcore, "/usr/lib/libdxcore.so", true}),
                          tr("The library that talks to the Windows GPU driver.")});
    if (bridge.isEmpty()) {
        plan.flags.push_back(
            {bindArguments({runtime, runtime, true}), tr("The host's ROCm runtime, which supports WSL2.")});
    } else {
        plan.flags.push_back({bindArguments({bridge, "/usr/lib/librocdxg.so", true}),
                              tr("The library that connects ROCm to the Windows GPU driver.")});
        plan.flags.push_back(
            {{"--env", "HSA_ENABLE_DXG_DETECTION=1"}, tr("This makes ROCm 7.1 and later use librocdxg.")});
    }
}

} // namespace rockyard
