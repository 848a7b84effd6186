#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

#include <QDateTime>

namespace rockyard {

struct GpuProcess {
    qint64 pid = 0;
    QString user;
    QString command;
    QString containerId;
    QString container; ///< Its name, or else the start of its id.
    qint64 memoryBytes = 0;
    QList<int> partitions; ///< Empty where the driver doesn't tell.
    bool isClaim = false;  ///< A run holds the GPU, whether or not it uses it yet.
};

/// What one whole GPU is doing. A sensor that it lacks, or that sleeps, gives nothing.
struct GpuUse {
    std::optional<int> busyPercent;
    std::optional<qint64> usedBytes;
    std::optional<qint64> totalBytes;
    std::optional<double> celsius; ///< At the edge, or else at the junction.
    std::optional<double> junctionCelsius;
    std::optional<double> watts;
    std::optional<double> capWatts;
    std::optional<qint64> sharedUsedBytes; ///< Of the system's memory, which is most of what an APU uses.
    std::optional<qint64> sharedTotalBytes;
    std::vector<GpuProcess> processes;
    QString fault;         ///< In its driver's words. Empty for a GPU that works.
    bool maySleep = false; ///< The kernel powers it down once nothing has touched it for five seconds.
    bool isAsleep = false;
    QDateTime sensorsReadAt;

    /// It works, no process has it, and it is all but idle and empty: other users' processes can be hidden from us.
    bool isFree(const Gpu& gpu) const;
    /// Used and total, of the memory that programs on this GPU get.
    std::optional<std::pair<qint64, qint64>> memory(const Gpu& gpu) const;
};

struct LiveUse {
    QDateTime readAt;
    std::map<QString, GpuUse> gpus; ///< By PCI address.

    GpuUse of(const Gpu& gpu) const;
    /// Whole GPUs. Each of `words` must be in a GPU's target or name.
    int countFree(const HostFacts& facts, const QStringList& words = {}) const;
    int countFaulty(const HostFacts& facts) const;
    /// Idle GPUs that could fall asleep, and whose sensors were read too recently to let them.
    std::vector<Gpu> resting(const HostFacts& facts, const QDateTime& now) const;
};

/// Reads the output of probe/use.sh.
LiveUse readLiveUse(const Sections& probe, const HostFacts& facts);
/// Gives the `resting` GPUs, whose sensors were passed over, the readings that they had.
void keepSensorReadings(LiveUse& live, const LiveUse& earlier, const std::vector<Gpu>& resting);

/// "87% · 61 GB of 192 GB · 64 °C · 512 W of 750 W", as far as it is known.
QStringList describeUse(const GpuUse& use, const Gpu& gpu);
/// What is wrong and what to do, or nothing.
QString describeFault(const GpuUse& use);
/// "ana: python3 in trainer, 61 GB".
QString describeProcess(const GpuProcess& process);

} // namespace rockyard
