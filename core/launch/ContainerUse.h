#pragma once

#include "core/launch/Containers.h"

/// What a container is made of, and what it is doing.
namespace rockyard {

struct ContainerSetup {
    QString command;
    QStringList mounts; ///< "/data → /data (read-only)".
    int exitStatus = 0;
};
ContainerSetup readContainerSetup(const HostSession& host, const Container& container, const std::stop_token& stop);

struct ContainerProcess {
    QString pid;
    QString user;
    double cpuPercent = 0; ///< Over its whole life, as ps gives it.
    QString command;
};
/// Asks the engine, so nothing is started in a container that may be someone else's.
std::vector<ContainerProcess> listProcesses(const HostSession& host, const Container& container,
                                            const std::stop_token& stop);
/// Reads the table of `docker top` or `podman top`.
std::vector<ContainerProcess> readProcessTable(const QString& table);

struct ContainerGpu {
    Gpu gpu;
    GpuUse use;
    qint64 ownBytes = 0; ///< What the container's own processes hold of its memory.
};
/// The whole GPUs that it was given a part of, or on which it has a process.
std::vector<ContainerGpu> gpusOfContainer(const HostFacts& host, const Container& container, const LiveUse& use);

} // namespace rockyard
