#pragma once

#include "core/model/HostFacts.h"
#include "core/model/ImageFacts.h"

#include <vector>

namespace rockyard {

struct Flag {
    QStringList arguments;
    QString reason;
};

struct LaunchPlan {
    std::vector<Gpu> gpus; ///< The chosen ones.
    std::vector<Flag> flags;
    QStringList devices; ///< The device nodes that should open inside.
    QStringList notes;   ///< What the user should know before relying on the container.
    QString workspace;   ///< The host's folder that is mounted, if any.

    QStringList arguments() const;
};

enum class Lifetime { OneCommand, Lasting };

/// `list` is `all`, `none`, or indices, PCI addresses and device paths with commas between.
std::vector<Gpu> selectGpus(const HostFacts& host, const QString& list);

/// Only what it takes to open these GPUs.
LaunchPlan planGpuAccess(const HostFacts& host, const std::vector<Gpu>& chosen);

/// Every flag of `run` for a container in which the host's user works.
LaunchPlan planLaunch(const HostFacts& host, const ImageFacts& image, const QString& gpuList, Lifetime lifetime);

} // namespace rockyard
