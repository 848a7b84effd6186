#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace rockyard {

/// What a job asks of Slurm. What is left empty is the cluster's to decide.
struct SlurmRequest {
    QString partition;
    QString account;
    QString time; ///< In any form that sbatch takes.
    int cpus = 0;
    int memoryGigabytes = 0;
    QString runtime; ///< For a launch. Empty for whichever is found.

    bool operator==(const SlurmRequest&) const = default;
    SlurmRequest over(const SlurmRequest& defaults) const;
    /// For sbatch or srun. Throws for a value that Slurm could not take.
    QStringList flags() const;
    QString toText() const;
    static std::optional<SlurmRequest> fromText(const QString& json);
};

/// Slurm's side of a job.
struct SlurmJob {
    SlurmRequest request;
    QString id;
    QString state;
    QString reason; ///< Slurm's word for why it waits.
    QString node;
};

struct GpuCount {
    int all = 0;
    int used = 0;
    int free = 0; ///< On nodes that can take a job now.
};

struct Partition {
    QString name;
    bool isDefault = false;
    bool isUp = false;
    QString timeLimit;
    int nodes = 0;
    QStringList gpuTypes;
    GpuCount gpus;
};

struct QueuedJob {
    QString id;
    QString name;
    QString state;
    QString partition;
    QString timeUsed;
    QString timeLimit;
    int gpus = 0; ///< On all its nodes together.
    QString nodes;
    QString reason;

    /// Its nodes, or why it waits.
    QString whereOrWhy() const;
};

/// What a login node tells.
struct Cluster {
    QString version;
    bool hasPyxis = false;
    std::vector<Partition> partitions;
    GpuCount gpus; ///< Each once, in however many partitions its node is.
    QStringList gpuTypes;
    QStringList targets; ///< As far as the GPUs' types and the nodes' features name them.
    std::vector<QueuedJob> jobs;
    QString complaint; ///< From a controller that doesn't answer.
};

/// "it waits for nodes to come free (Resources)".
QString explainQueueReason(const QString& reason);

} // namespace rockyard
