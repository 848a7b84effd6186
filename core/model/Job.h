#pragma once

#include "core/model/BuildStep.h"
#include "core/model/Lock.h"
#include "core/model/Slurm.h"

#include <QDateTime>
#include <QJsonObject>

#include <optional>
#include <vector>

namespace rockyard {

inline constexpr const char* jobTagPrefix = "rockyard/job:";

enum class JobState { Running, Succeeded, Failed, Cancelled, Interrupted };
QString stateName(JobState state);

struct ComponentReport {
    QString name;
    QString version; ///< As asked for, or as installed when nothing was asked for.
    QString commit;
    QString installed; ///< What the image itself says.

    /// "main (1.0)": with the installed version where that says more.
    QString describeVersion() const;
};

struct CheckReport {
    QString component; ///< Empty for the recipe's own.
    QString title;
    QString command;
    QString state = "pending"; ///< Then passed, failed or skipped.
};

inline constexpr const char* fewerJobsFix = "fewerJobs";
inline constexpr const char* hostNetworkFix = "hostNetwork";
inline constexpr const char* freeSpaceFix = "freeSpace";
/// A build's limit travels as the last part of an IP address.
inline constexpr int mostLimitedJobs = 254;

struct Diagnosis {
    QString summary;
    QString advice;
    QString excerpt;
    QString component;
    int step = -1;
    qint64 row = -1; ///< Of the log: the line that the excerpt is about.
    QString fix;     ///< One of those above, where a retry can do better with it.
    int jobs = 0;    ///< For fewerJobsFix.
};

/// A build, as its folder on the host last described it.
struct Job {
    QString id;
    QString host;
    JobState state = JobState::Running;
    QString recipeText;
    QString recipeFile;           ///< On the computer that started it. Empty for a recipe that was in no file.
    bool recipeIsForeign = false; ///< Its file is not among the user's recipes, and was reviewed for this build.
    Lock lock;
    bool baseIsFromRegistry = false; ///< As far as is known. Most engines give a digest to any image.
    QString builder;
    QString requestedTag;
    /// The requested tag, or the job's own tag after a failed check. Empty when the job left no image.
    QString image;
    QString imageId;
    qint64 imageBytes = 0;
    bool hostNetwork = true;
    int mostJobs = 0;       ///< For each compiling step. Zero for as many as fit.
    QStringList waitingFor; ///< While it is queued: the owner of each build ahead.
    QString lastLine;       ///< Of the log, while it runs. Not stored.
    QDateTime startedAt;
    QDateTime finishedAt;
    qint64 logBytes = 0;
    std::vector<BuildStep> steps;
    std::vector<ComponentReport> components;
    std::vector<CheckReport> checks;
    QStringList warnings;
    std::optional<Diagnosis> diagnosis;
    QMap<QString, QString> stageKeys; ///< By compiled component. A later job with the same key finds it cached.
    std::optional<SlurmJob> slurm;

    bool isRunning() const { return state == JobState::Running; }
    bool isQueued() const { return isRunning() && (!waitingFor.isEmpty() || (slurm && slurm->state == "PENDING")); }
    bool awaitsDiagnosis() const { return state == JobState::Failed && !diagnosis; }
    /// How long it ran, or has run so far, without a wait in the queue that is over.
    qint64 seconds() const;
    /// The tag that the image has until it passes its checks.
    QString ownTag() const { return jobTagPrefix + id; }

    /// The name of the container in which it checks its image, or does anything else outside the build.
    QString containerName() const { return "rockyard-check-" + id; }

    /// What the CLI prints.
    QJsonObject toReportJson() const;
    /// All of it, as job.json and the database hold it.
    QJsonObject toJson() const;
    static Job fromJson(const QJsonObject& json);
};

} // namespace rockyard
