#pragma once

#include "core/model/LaunchRequest.h"

namespace rockyard {

inline constexpr const char* runKind = "run";

/// The frozen copy of a folder that a run works in.
struct RunCode {
    QString id;       ///< Of the copy on the host.
    QString folderId; ///< By which the computer that has the folder knows it.
    QString copy;     ///< Where a launch would have its own copy, and so where the run sees this one.
    QString commit;
    QStringList changes; ///< Since that commit, as git's short status has them.
    QString hash;
};

/// Of all of a run's GPUs together, since the sample before.
struct RunSample {
    qint64 time = 0;
    int busyPercent = 0;
    qint64 usedMegabytes = 0;
    qint64 totalMegabytes = 0;

    bool operator==(const RunSample&) const = default;
};

/// What a job of the kind `run` adds.
struct RunRecord {
    QString image;
    QString imageId;
    QStringList command;
    QString usualCommand;  ///< That of its launch settings, which it runs if it has none.
    LaunchOptions options; ///< Without the values of its variables, and without a folder of this computer.
    int nodes = 1;
    QList<int> ports;
    bool onHostNetwork = false;
    QString folder; ///< On the host. It holds `output`, and `work` with the code.
    std::optional<RunCode> code;

    QString submission;            ///< The same for all runs that were asked for together.
    QMap<QString, QString> varied; ///< Its values in a sweep.
    QString team;                  ///< The same for runs that work together on several hosts.
    int teamSize = 0;
    int rank = 0;
    qint64 clockLead = 0; ///< Milliseconds by which its host's clock is ahead, to tell which of a team failed first.

    QList<int> gpus;
    QDateTime beganAt;  ///< Not valid while it waits.
    qint64 endedAt = 0; ///< In milliseconds, by its host's clock.
    std::optional<int> exitStatus;
    QString stoppedFor;        ///< The host whose run failed, if that is why this one was cancelled.
    bool isOutOfSight = false; ///< Its folder is missing, perhaps only for now, so it may still run.
    qint64 filesBesideCode = 0;
    std::vector<RunSample> use;

    QString outputFolder() const { return folder + "/output"; }
    QString workFolder() const { return folder + "/work"; }
};

} // namespace rockyard
