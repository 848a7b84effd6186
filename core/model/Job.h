#pragma once

#include "core/model/BuildRecord.h"
#include "core/model/BuildStep.h"
#include "core/model/RunRecord.h"
#include "core/model/Slurm.h"

#include <QDateTime>

#include <optional>

namespace rockyard {

inline constexpr int jobFormat = 2;

enum class JobState { Running, Succeeded, Failed, Cancelled, Interrupted };
QString stateName(JobState state);

inline constexpr const char* fewerJobsFix = "fewerJobs";
inline constexpr const char* hostNetworkFix = "hostNetwork";
inline constexpr const char* freeSpaceFix = "freeSpace";

struct Diagnosis {
    QString summary;
    QString advice;
    QString excerpt;
    QString component;
    int step = -1;
    qint64 row = -1;          ///< Of the log: the line that the excerpt is about.
    QString fix;              ///< One of those above, where a retry can do better with it.
    int jobs = 0;             ///< For fewerJobsFix.
    bool isSymptom = false;   ///< It is what a failure elsewhere looks like from here.
    bool isTransient = false; ///< The network, the engine or the host's resources failed, and may not next time.
};

/// Work that belongs to a host, as its folder there last described it.
struct Job {
    QString id;
    QString host;
    QString kind = buildKind;
    QString partOf; ///< The failed build whose state it makes again, or the bisection that it is a step of.
    int folderFormat = jobFormat;
    JobState state = JobState::Running;
    QStringList waitingFor; ///< While it is queued: the owner of each job ahead.
    QString lastLine;       ///< Of the log.
    QDateTime startedAt;
    QDateTime finishedAt;
    qint64 logBytes = 0;
    std::vector<BuildStep> steps;
    QStringList warnings;
    std::optional<Diagnosis> diagnosis;
    std::optional<SlurmJob> slurm;
    BuildRecord build;
    RunRecord run;

    bool isRunning() const { return state == JobState::Running; }
    bool isQueued() const
    {
        const bool waits = !waitingFor.isEmpty() || (slurm && slurm->state == "PENDING");
        return isRunning() && (kind == runKind ? !run.beganAt.isValid() : waits);
    }
    bool awaitsDiagnosis() const { return state == JobState::Failed && !diagnosis; }
    /// How long it ran, or has run so far, without a wait in the queue that is over.
    qint64 seconds() const
    {
        const QDateTime end = isRunning() ? QDateTime::currentDateTimeUtc() : finishedAt;
        if (kind == runKind) {
            return std::max<qint64>((isQueued() ? startedAt : run.beganAt).secsTo(end), 0);
        }
        const auto queue = std::ranges::find(steps, "queue", &BuildStep::stage);
        const qint64 waited = queue != steps.end() && queue->hasEnded() ? qRound64(queue->seconds) : 0;
        return startedAt.secsTo(end) - waited;
    }
    /// The tag that its image has until it passes its checks.
    QString ownTag() const { return jobTagPrefix + id; }
    /// Of the container that it runs beside its own processes.
    QString containerName() const { return "rockyard-check-" + id; }

    /// As job.json and the database hold it.
    QString toText() const;
    static Job fromText(const QString& text);
};

} // namespace rockyard
