#pragma once

#include "core/probe/Probe.h"

namespace rockyard {

/// What BuildKit keeps on a host. From Docker 28.2 it empties its cache by itself.
struct BuildCache {
    qint64 mountBytes = 0;     ///< What cache mounts may hold and still outlast two idle days. 0 for no limit.
    qint64 leastFreeBytes = 0; ///< With less free than this, it cuts the whole cache down to `reservedBytes`.
    qint64 reservedBytes = 0;
    std::optional<QStringList> marks; ///< Of the Dockerfiles' marked steps that it has. Nothing if it won't say.

    /// For a disk so full that this build's stages will not be kept.
    QStringList warnings(const HostFacts& host) const;
};

/// Reads the output of builds/cache.sh.
BuildCache readBuildCache(const Sections& output);
BuildCache askBuildCache(const HostSession& host, bool withMarks, const std::stop_token& stop);

} // namespace rockyard
