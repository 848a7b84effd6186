#pragma once

#include "core/model/HostFacts.h"
#include "core/model/LaunchRequest.h"
#include "core/model/Startup.h"

namespace rockyard {

struct Flag {
    QStringList arguments;
    QString reason;
};

struct LaunchPlan {
    std::vector<Gpu> gpus; ///< The chosen ones.
    std::vector<Flag> flags;
    QStringList devices;       ///< The device nodes that should open inside.
    QStringList notes;         ///< What the user should know before relying on the container.
    QString workspace;         ///< The host's folder in which work starts, if any.
    std::vector<Mount> mounts; ///< With whole paths. The workspace is the first.
    QString homeVolume;
    QString syncedCopy; ///< The source of the mount that a sync will make, if any.
    QList<int> ports;
    Startup startup;
    int gpuFlagCount = 0; ///< The first flags, which open the chosen GPUs.

    QStringList arguments() const
    {
        QStringList words;
        for (const Flag& flag : flags) {
            words << flag.arguments;
        }
        return words;
    }

    /// Ids, or keep-groups.
    QStringList addedGroups() const
    {
        QStringList groups;
        for (const Flag& flag : flags) {
            for (qsizetype index = 1; flag.arguments.value(index - 1) == "--group-add"; index += 2) {
                groups << flag.arguments[index];
            }
        }
        return groups;
    }
};

} // namespace rockyard
