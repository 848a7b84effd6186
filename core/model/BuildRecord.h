#pragma once

#include "core/model/Lock.h"

namespace rockyard {

inline constexpr const char* buildKind = "build";
inline constexpr const char* jobTagPrefix = "rockyard/job:";
/// With a failed build's id these name the image and the container of its state, or with the suffix of that before its
/// step.
inline constexpr const char* failureTagPrefix = "rockyard/failure:";
inline constexpr const char* failureContainerPrefix = "failure-";
inline constexpr const char* beforeStepSuffix = "-before";
/// A build's limit travels as the last part of an IP address.
inline constexpr int mostLimitedJobs = 254;

struct ComponentReport {
    QString name;
    QString version; ///< As asked for, or as installed when nothing was asked for.
    QString commit;
    QString installed; ///< What the image itself says.
    QString content;   ///< As in the lock.

    bool operator==(const ComponentReport&) const = default;
    /// "main (1.0)": with the installed version where that says more.
    QString describeVersion() const
    {
        return installed.isEmpty() || installed == version ? version : QString("%1 (%2)").arg(version, installed);
    }
    /// Its commit, and the content of a folder.
    QString describeOrigin() const
    {
        return content.isEmpty() ? commit : (commit + " content " + content.left(12)).trimmed();
    }
};

struct CheckReport {
    QString component; ///< Empty for the recipe's own.
    QString title;
    QString command;
    QString state = "pending"; ///< Then passed, failed or skipped.

    bool operator==(const CheckReport&) const = default;
};

/// What a build has beyond any job.
struct BuildRecord {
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
    int mostJobs = 0; ///< For each compiling step. Zero for as many as fit.
    std::vector<ComponentReport> components;
    std::vector<CheckReport> checks;
    QMap<QString, QString> stageKeys; ///< By compiled component. A later job with the same key finds it cached.

    bool operator==(const BuildRecord&) const = default;
};

} // namespace rockyard
