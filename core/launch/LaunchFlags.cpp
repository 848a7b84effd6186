#include "core/launch/LaunchFlags.h"

#include "core/base/Files.h"

#include <QDir>

#include <set>

namespace rockyard {
namespace {

bool namesGpu(const QString& word, const Gpu& gpu)
{
    const QString address = word.toLower();
    return word == QString::number(gpu.index) || word == gpu.device || address == gpu.pci ||
           "0000:" + address == gpu.pci;
}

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
                                  "This group owns the devices. It goes by number, since names differ in the image."});
        }
    } else if (!closedToUser.isEmpty()) {
        plan.notes << QString("Your account on %1 can't open %2. Ask an administrator to add you to the group with "
                              "id %3, then reconnect.")
                          .arg(host.hostName, closedToUser.front())
                          .arg(host.devices.at(closedToUser.front()).groupId);
    } else if (groups.empty()) {
        return;
    } else if (engine.isPodman() && engine.runtime == "crun") {
        plan.flags.push_back({{"--group-add", "keep-groups"}, "Rootless containers otherwise lose your groups."});
    } else {
        plan.notes << (engine.isPodman()
                           ? "Podman can pass your groups into a container only with the crun runtime, which is "
                             "missing here or refuses this host's hybrid cgroups. The GPUs may not open."
                           : "Rootless Docker can't pass your groups into a container, so the GPUs may not open. An "
                             "administrator can open the devices to all users with a udev rule.");
    }
}

std::vector<Gpu> amdOnly(std::vector<Gpu> gpus)
{
    std::erase_if(gpus, [](const Gpu& gpu) { return !gpu.isAmd(); });
    return gpus;
}

void addNvidiaGpus(LaunchPlan& plan, const HostFacts& host)
{
    QStringList ids;
    for (const Gpu& gpu : plan.gpus) {
        if (!gpu.isAmd()) {
            ids << gpu.id;
        }
    }
    if (ids.isEmpty()) {
        return;
    }
    const bool isPodman = host.requireEngine().isPodman();
    if (!(isPodman ? host.hasNvidiaCdi : host.hasNvidiaToolkit)) {
        plan.notes << QString("The container gets no NVIDIA GPU: an administrator must first set up the NVIDIA "
                              "Container Toolkit on %1.")
                          .arg(host.hostName);
    } else if (isPodman) {
        for (const QString& id : ids) {
            plan.flags.push_back(
                {{"--device", "nvidia.com/gpu=" + id}, "One NVIDIA GPU, with its driver's libraries."});
        }
    } else {
        // Docker reads the value as CSV, so the quotes are part of it.
        plan.flags.push_back(
            {{"--gpus", "\"device=" + ids.join(',') + '"'}, "The NVIDIA GPUs, with their driver's libraries."});
    }
}

// A field of --mount, which both engines read as CSV.
QString mountField(const QString& text)
{
    return text.contains(',') || text.contains('"') ? '"' + QString(text).replace('"', R"("")") + '"' : text;
}

Flag bindMount(const QString& path, const QString& options, const QString& reason)
{
    return {
        {"--mount", QString("type=bind,%1,%2%3").arg(mountField("src=" + path), mountField("dst=" + path), options)},
        reason};
}

void addIdentity(LaunchPlan& plan, const HostFacts& host, Lifetime lifetime)
{
    const EngineFacts& engine = host.requireEngine();
    const Account& account = host.account;
    if (engine.rootless && !engine.isPodman()) {
        plan.flags.push_back({{"--user", "0:0"}, "In rootless Docker, root inside is you outside."});
        return;
    }
    if (engine.rootless) {
        plan.flags.push_back({{"--userns=keep-id"}, "Your user id means the same inside and outside."});
    }
    plan.flags.push_back(
        {{"--user", QString("%1:%2").arg(account.uid).arg(account.gid)}, "Files you create are yours."});
    // A lasting container gets a real home and name after it starts. For one command there is no such moment.
    const QString home = lifetime == Lifetime::Lasting || account.uid == 0 ? account.home : "/tmp";
    plan.flags.push_back(
        {{"--env", "HOME=" + home, "--env", "USER=" + account.name}, "Caches need a home to write to."});
    if (lifetime == Lifetime::OneCommand && !engine.isPodman() && account.inPasswdFile && account.uid != 0) {
        plan.flags.push_back(bindMount("/etc/passwd", ",readonly", "Your user id has its name."));
    }
}

void addNetwork(LaunchPlan& plan, const HostFacts& host, const LaunchDefaults& launch, Lifetime lifetime)
{
    if (launch.rdma || !host.requireEngine().hasOwnNetwork) {
        plan.flags.push_back(
            {{"--network=host"},
             launch.rdma ? "RDMA uses the host's addresses." : "This engine has no network of its own."});
    } else if (lifetime == Lifetime::Lasting) {
        for (const int port : launch.ports) {
            plan.flags.push_back(
                {{"--publish", QString("127.0.0.1:%1:%1").arg(port)}, "Open on the host's loopback only."});
        }
    }
}

void addRdma(LaunchPlan& plan, const HostFacts& host)
{
    if (!host.devices.contains("/dev/infiniband")) {
        plan.notes << QString("The image asks for RDMA, but %1 has no RDMA device.").arg(host.hostName);
        return;
    }
    plan.flags.push_back(
        {{"--device", "/dev/infiniband", "--cap-add", "IPC_LOCK"}, "RDMA pins memory for its devices."});
    if (!host.requireEngine().rootless) {
        plan.flags.push_back({{"--ulimit", "memlock=-1:-1"}, "RDMA queues lock more than the default allows."});
    }
}

void noteTargetMismatch(LaunchPlan& plan, const ImageFacts& image, const std::vector<Gpu>& gpus)
{
    for (const Gpu& gpu : gpus) {
        if (gpu.isAmd() && !image.targets.isEmpty() && !image.targets.contains(gpu.target)) {
            plan.notes << QString("The image was built for %1, not for this host's %2. Its kernels may not run here.")
                              .arg(image.targets.join(", "), gpu.target);
            return;
        }
    }
}

} // namespace

QStringList LaunchPlan::arguments() const
{
    QStringList words;
    for (const Flag& flag : flags) {
        words << flag.arguments;
    }
    return words;
}

std::vector<Gpu> selectGpus(const HostFacts& host, const QString& list)
{
    if (list == "all" || list == "none") {
        return list == "all" ? host.gpus : std::vector<Gpu>();
    }
    QStringList words = list.split(',');
    for (QString& word : words) {
        word = word.trimmed();
        if (std::ranges::none_of(host.gpus, [&](const Gpu& gpu) { return namesGpu(word, gpu); })) {
            throw Error(QString("%1 has no GPU '%2'.").arg(host.hostName, word),
                        QString("Give all, none, or indices, PCI addresses or device paths as 'rockyard-cli host probe "
                                "%1' prints them.")
                            .arg(host.hostName));
        }
    }
    std::vector<Gpu> chosen;
    std::ranges::copy_if(host.gpus, std::back_inserter(chosen), [&](const Gpu& gpu) {
        return std::ranges::any_of(words, [&](const QString& word) { return namesGpu(word, gpu); });
    });
    return chosen;
}

LaunchPlan planGpuAccess(const HostFacts& host, const std::vector<Gpu>& chosen)
{
    LaunchPlan plan{chosen};
    addNvidiaGpus(plan, host);
    const std::vector<Gpu> gpus = amdOnly(chosen);
    const std::vector<Gpu> all = amdOnly(host.gpus);
    if (gpus.empty()) {
        return plan;
    }
    // Without a device cgroup ROCm sees every GPU in sysfs, and fails to start if one's render node is missing.
    const bool mustMask = host.requireEngine().rootless && gpus.size() < all.size();
    QStringList paths{"/dev/kfd"};
    for (const Gpu& gpu : mustMask ? all : gpus) {
        paths << gpu.device;
    }
    for (const QString& path : paths) {
        if (host.devices.contains(path)) {
            plan.devices << path;
            plan.flags.push_back({{"--device", path}, path == "/dev/kfd" ? "ROCm's way into the driver." : "One GPU."});
        } else {
            plan.notes << QString("%1 lists a GPU but has no %2. Check its amdgpu driver.").arg(host.hostName, path);
        }
    }
    addGroups(plan, host);
    if (mustMask) {
        QStringList indices;
        for (const Gpu& gpu : gpus) {
            indices << QString::number(gpu.index);
        }
        plan.flags.push_back(
            {{"--env", "ROCR_VISIBLE_DEVICES=" + indices.join(',')}, "ROCm uses only the chosen GPUs."});
        plan.notes << "A rootless engine can't isolate GPUs, so the others are only hidden by ROCR_VISIBLE_DEVICES.";
    }
    return plan;
}

LaunchPlan planLaunch(const HostFacts& host, const ImageFacts& image, const QString& gpuList, Lifetime lifetime)
{
    const EngineFacts& engine = host.requireEngine();
    const std::vector<Gpu> gpus = selectGpus(host, gpuList);
    LaunchPlan plan = planGpuAccess(host, gpus);
    if (host.gpus.empty() && gpuList != "none") {
        plan.notes
            << QString("%1 has no AMD GPU. The container can compile GPU code, but not run it.").arg(host.hostName);
    }
    if (lifetime == Lifetime::Lasting && engine.rootless && host.account.endsAtLogout) {
        plan.notes << QString("%1 may stop this container when your last login there ends. To prevent that, run "
                              "'loginctl enable-linger' on it.")
                          .arg(host.hostName);
    }
    noteTargetMismatch(plan, image, gpus);
    addIdentity(plan, host, lifetime);
    addNetwork(plan, host, image.launch, lifetime);

    const qint64 sharedMegabytes = std::clamp<qint64>(host.memoryBytes >> 20, 64, 65536);
    plan.flags.push_back(
        {{QString("--shm-size=%1m").arg(sharedMegabytes)}, "Multi-process jobs outgrow the default 64 MB."});
    if (engine.hasInit) {
        plan.flags.push_back({{"--init"}, "Signals reach the command, and finished processes are reaped."});
    }
    if (!engine.limitFlags.isEmpty()) {
        plan.flags.push_back({engine.limitFlags, "Root may not raise limits on this host."});
    }
    if (!image.launch.workspace.isEmpty()) {
        plan.workspace = QDir::cleanPath(expandHome(image.launch.workspace, host.account.home));
        plan.flags.push_back(bindMount(plan.workspace, {}, "Your workspace, at the same path as on the host."));
        plan.flags.push_back({{"--workdir", plan.workspace}, "Work starts in the workspace."});
    }
    if (host.selinuxEnforcing && (!gpus.empty() || !plan.workspace.isEmpty())) {
        plan.flags.push_back(
            {{"--security-opt", "label=disable"}, "SELinux would refuse the devices and the workspace."});
    }
    if (image.launch.debug) {
        plan.flags.push_back({{"--cap-add", "SYS_PTRACE", "--security-opt", "seccomp=unconfined"},
                              "Debuggers and profilers can attach."});
    }
    if (image.launch.rdma) {
        addRdma(plan, host);
    }
    return plan;
}

} // namespace rockyard
