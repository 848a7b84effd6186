#pragma once

#include "core/base/Error.h"

#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace rockyard {

/// A GPU, or one partition of it.
struct Gpu {
    int index = 0; ///< In the runtime's order, which is not the order of PCI addresses.
    QString vendor;
    QString name;
    QString target;
    QString pci;
    QString device;
    qint64 memoryBytes = 0;
    int computeUnits = 0;
};

struct DeviceNode {
    uint groupId = 0;
    bool userCanOpen = false;
    bool openToAll = false;
};

struct Account {
    QString name;
    uint uid = 0;
    uint gid = 0;
    QString home;
    bool inPasswdFile = false; ///< False for accounts from a directory service.
    bool endsAtLogout = false; ///< systemd stops the user's services with their last login.
};

enum class Builder { DockerLegacy, BuildKit, Podman };

struct EngineFacts {
    Builder builder = Builder::BuildKit;
    QStringList command; ///< The client's absolute path, and the options that every call needs.
    QString version;
    QString runtime;
    bool rootless = false;
    bool hasInit = false;
    bool hasOwnNetwork = false;
    QStringList limitFlags; ///< Needed wherever this engine starts a process.
    QString storageFolder;
    qint64 freeBytes = 0;

    bool isPodman() const { return builder == Builder::Podman; }
};

struct HostFacts {
    QString hostName; ///< The inventory's name for it.
    Account account;
    QString system;
    int cpus = 0;
    qint64 memoryBytes = 0;
    bool selinuxEnforcing = false;
    std::vector<Gpu> gpus;
    std::map<QString, DeviceNode> devices; ///< By path: those that exist.
    std::optional<EngineFacts> engine;
    std::optional<Error> engineProblem; ///< Why there is no engine.

    /// Throws the engine's problem when there is no engine.
    const EngineFacts& requireEngine() const;
    /// Each gfx target once.
    QStringList targets() const;
    /// "2 × Instinct MI300X".
    QString gpuSummary() const;
};

} // namespace rockyard
