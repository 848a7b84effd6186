#pragma once

#include "core/base/Error.h"
#include "core/model/Slurm.h"

#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace rockyard {

/// A GPU, or one partition of it.
struct Gpu {
    int index = 0;  ///< In the runtime's order, which is not the order of PCI addresses.
    QString vendor; ///< amd or nvidia.
    QString name;
    QString target;
    QString pci;
    QString device;
    qint64 memoryBytes = 0;
    int computeUnits = 0;
    int partition = -1;          ///< Its number within the GPU, if that is split.
    QString partitionMode;       ///< CPX, NPS4, or a MIG profile.
    qint64 wholeMemoryBytes = 0; ///< Of the GPU that it is, or is part of.
    bool isApu = false;          ///< It shares the CPU's memory.
    QString id;                  ///< KFD's gpu_id, or NVIDIA's UUID.

    bool isAmd() const { return vendor != "nvidia"; }
};

/// One GPU with its partitions, or with itself as its only part.
using GpuParts = std::vector<Gpu>;

struct GpuDriver {
    QString version;    ///< Empty for the kernel's own.
    int cardsOnBus = 0; ///< Whether or not a driver has them.
    QString complaint;  ///< From the driver's tool, if that fails.
};

struct DeviceNode {
    uint groupId = 0;
    bool userCanOpen = false;
    bool openToAll = false;
    QString groupName;
};

struct Account {
    QString name;
    uint uid = 0;
    uint gid = 0;
    QString home;
    bool inPasswdFile = false;   ///< False for accounts from a directory service.
    bool endsAtLogout = false;   ///< systemd stops the user's services with their last login.
    bool killedAtLogout = false; ///< systemd kills all that a login started, detached or not.
    QList<uint> otherGroups;     ///< Without `gid`.
};

/// The label, with its value, that marks a container or a volume as this user's.
QString ownerLabel(const Account& account);

enum class Builder { DockerLegacy, BuildKit, Podman };
QString builderName(Builder builder);

struct EngineFacts {
    Builder builder = Builder::BuildKit;
    QStringList command; ///< The client's absolute path, with the sudo and the options that every call needs.
    QString version;
    QString runtime;
    bool rootless = false;
    bool hasInit = false;
    bool hasOwnNetwork = false;
    bool isDesktop = false;                ///< Docker Desktop, whose containers run in a virtual machine.
    bool readsCdi = false;                 ///< For Docker. Podman always does.
    std::optional<QStringList> cdiDevices; ///< Those that Docker says it has. Nothing for one too old to say.
    bool hasContainerdStore = false;       ///< The default from Docker 29.
    bool lacksSubordinateIds = false;      ///< Rootless Podman, whose user has only their own id to give to files.
    bool limitsProcesses = false;          ///< Podman's default, where it has the cgroups for it.
    qint64 mostLockedBytes = -1;           ///< What it can let a container lock; -1 for no limit.
    QStringList limitFlags;                ///< Needed wherever this engine starts a process.
    QString storageFolder;
    QString storageType; ///< Its file system.
    qint64 freeBytes = 0;
    std::optional<qint64> freeInodes; ///< Nothing for a file system that makes them as needed.
    bool isLoginNode = false; ///< On a login node slurm/archives.sh stands for the engine, and only keeps images.

    bool isPodman() const { return builder == Builder::Podman && !isLoginNode; }
};

/// Why a host has no engine to use.
class EngineProblem : public Error {
public:
    /// `fix` is a command for the host. The advice is `lead` and that command.
    EngineProblem(QString summary, const QString& lead, const QString& fix, QString detail = {});
    const QString& lead() const { return m_lead; }
    const QString& fix() const { return m_fix; }

private:
    QString m_lead;
    QString m_fix;
};

struct RdmaDevice {
    QString name;
    QString link; ///< InfiniBand or Ethernet.
    QString rate;
    bool active = false;
};

/// What the CDI specifications of the kind nvidia.com/gpu offer.
struct NvidiaCdi {
    QStringList names;
    QString missingFile;                   ///< One that it would mount, and that the host no longer has.
    QString path = "/etc/cdi/nvidia.yaml"; ///< Of the one that counts, or where one should be.

    QString commandToWrite() const;
};

struct HostFacts {
    QString hostName; ///< The inventory's name for it.
    Account account;
    QString system;
    QString kernel;
    int cpus = 0;
    qint64 memoryBytes = 0;
    qint64 freeMemoryBytes = 0;
    bool selinuxEnforcing = false;
    bool isWsl = false;
    bool hybridCgroups = false;
    bool hasNvidiaToolkit = false;
    std::vector<Gpu> gpus;
    int hiddenGpus = 0; ///< AMD nodes that a device cgroup keeps from this login.
    GpuDriver amdDriver;
    GpuDriver nvidiaDriver;
    std::vector<RdmaDevice> rdma;
    std::map<QString, DeviceNode> devices; ///< By path: those that exist.
    std::optional<EngineFacts> engine;
    std::optional<EngineProblem> engineProblem;
    QString bootId;
    NvidiaCdi nvidiaCdi;
    bool nvidiaSkipsCgroups = false; ///< As its toolkit must under rootless Docker.
    QStringList wslLibraries;        ///< The paths of those that lead from ROCm to Windows' driver.
    bool hasSlurm = false;
    std::optional<Cluster> cluster; ///< For a host that is set to be a login node.

    /// Throws the engine's problem when there is no engine.
    const EngineFacts& requireEngine() const;
    /// True for root, and in rootless Docker, where root inside is the user outside.
    bool actsAsRootInside() const
    {
        return account.uid == 0 || (engine && engine->rootless && engine->builder != Builder::Podman);
    }
    /// WSL2 has a device for Windows' GPUs, and lists none of AMD's.
    bool hasOnlyWslGpus() const { return gpus.empty() && devices.contains("/dev/dxg"); }
    /// It has Slurm and no GPU, and has not been set to be one.
    bool mayBeLoginNode() const { return hasSlurm && gpus.empty() && !cluster; }
    /// The NVIDIA devices that the engine can pass by CDI.
    QStringList cdiNames() const;
    /// Each gfx target once.
    QStringList targets() const;
    /// The same, without an integrated GPU beside a discrete one.
    QStringList buildTargets() const;
    std::vector<GpuParts> wholeGpus() const;
    /// "2 × Instinct MI300X".
    QString gpuSummary() const;
    /// The system, the CPUs, the memory, the drivers and what else is notable, in a few words each.
    QStringList systemSummary() const;
};

} // namespace rockyard
