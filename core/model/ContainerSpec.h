#pragma once

#include "core/model/HostFacts.h"
#include "core/model/LaunchRequest.h"
#include "core/model/Limits.h"
#include "core/model/Startup.h"

namespace rockyard {

enum class Lifetime {
    OneCommand,
    Run, ///< It ends with its command too, but has the home and the ports of a persistent one.
    Persistent
};

/// What a container needs, with the image's defaults and the user's choices settled and checked. Each runtime only
/// renders it.
struct ContainerSpec {
    ImageFacts image;
    Lifetime lifetime = Lifetime::Persistent;
    std::vector<Gpu> gpus; ///< Empty where a scheduler picks them.
    int gpuCount = 0;
    bool wantsGpus = false;    ///< Also on a host that lists none.
    QString workspace;         ///< The host's folder in which work starts, if any.
    QString workFolder;        ///< In the container. Where it is set, work starts there and not in the workspace.
    QString syncedCopy;        ///< The source of the mount that a sync fills, if any.
    std::vector<Mount> mounts; ///< With whole paths. The workspace is the first.
    QList<int> ports;
    int sharedGigabytes = 0; ///< Zero for the host's shared memory.
    bool debug = false;
    bool rdma = false;
    QMap<QString, QString> variables; ///< Without the secret ones.
    QMap<QString, QString> secrets;   ///< For each variable, the name of its value in the keychain.
    QStringList notes;                ///< What holds whichever runtime starts it.
    bool hostNetwork = false;
    Limits limits;
    Startup startup;
    QString outputFolder; ///< The source of the mount for a run's outputs.
    bool asRoot = false;  ///< Only for a runtime that makes the user root in the container.

    const QString& startFolder() const { return workFolder.isEmpty() ? workspace : workFolder; }
};

} // namespace rockyard
