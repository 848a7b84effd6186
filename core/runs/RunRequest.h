#pragma once

#include "core/base/Text.h"
#include "core/model/RunRecord.h"

namespace rockyard {

inline constexpr const char* usualRunGpus = "free:1";
inline constexpr int mostRuns = 1000;

/// A variable of a sweep, and the values that it takes in turn.
struct Variation {
    QString name;
    QStringList values;
};

struct RunRequest {
    LaunchRequest launch;  ///< Its host is the first.
    QStringList moreHosts; ///< Each gets a container too.
    QStringList command;   ///< Empty for that of the launch settings.
    std::vector<Variation> each;
    int nodes = 1;
    std::map<QString, RunCode> frozenCode; ///< By host, in place of the synced folder as it is now.
    QString partOf;                        ///< As in its jobs.

    QStringList hosts() const { return QStringList{launch.host} + moreHosts; }
};

/// Reads VARIABLE=A,B,... A value may have a comma as `\,`.
Variation parseVariation(const QString& text);
/// The values of each run, with the last variable changing fastest. Throws if there would be too many runs.
std::vector<TextMap> combinationsOf(const RunRequest& request);

/// The words that have a shell run `text`.
QStringList shellCommandOf(const QString& text);
/// The command as its user would type it.
QString describeCommand(const QStringList& command);
QString describeCommand(const RunRecord& run);
/// "LR=1e-3 SEED=1".
QString describeValues(const TextMap& values);

} // namespace rockyard
