#pragma once

#include "core/builds/History.h"
#include "core/images/ImageDiff.h"

/// The search for the first bad version of one thing in a recipe. Its builds and runs belong to their host, and the
/// search to this computer.
namespace rockyard {

inline constexpr const char* baseAsVaried = "base";

struct BisectRequest {
    QString host;
    QString recipeText; ///< With whole paths, and its patches written out.
    QString varied;     ///< base, rocm or a component.
    QString good;
    QString bad;
    QStringList command; ///< Without one, the build and its checks are the test.
    LaunchOptions options;
    SlurmRequest buildSlurm;
    int mostJobs = 0; ///< These two follow what a failed build calls for.
    std::optional<bool> hostNetwork;
    std::optional<Lock> held; ///< All else stays as in it. Without one, as in the first build.
    bool agreesToSync = false;
};

enum class Verdict { Open, Good, Bad, Skip };
QString verdictName(Verdict verdict);

struct Trial {
    QString version;
    Verdict verdict = Verdict::Open;
    QString reason;
    QStringList builds; ///< The last counts. One is repeated after a failure that was not the version's.
    QStringList runs;
    QString failedStep;
    int mishaps = 0;
    QString pulledBase;        ///< The host lacked that name before.
    QStringList earlierImages; ///< The ids that it had then, under whatever names.
    Installed installed;
    bool isCleanedUp = false;
};

struct Bisection {
    enum class State { Running, Paused, Found, Stopped, Failed };

    QString id;
    QString key; ///< The same for the same request.
    QString recipe;
    QDateTime startedAt;
    BisectRequest request;
    History history;
    State state = State::Running;
    QString problem; ///< Why it has paused or failed, or what it waits for.
    QString advice;
    std::vector<Trial> tried; ///< The bad end, the good end, and then those between.
    QStringList suspects;     ///< Those that may be the first bad one. The one that is known to be bad comes first.
    std::optional<RunCode> code;
    QString node;
    QString machine; ///< The host's GPUs, system and driver.
    QStringList warnings;

    bool hasEnded() const { return state != State::Running && state != State::Paused; }
    /// Null unless it has been tried, or is being.
    const Trial* trialOf(const QString& version) const;
    /// With the one under way, if no more are skipped.
    int buildsLeft() const;
    /// Both are empty until the ends are confirmed.
    QString firstBad() const;
    QString lastGood() const;
};

/// The newest is first.
std::vector<Bisection> listBisections(const Folders& folders);
Bisection loadBisection(const Folders& folders, const QString& id);
void saveBisection(const Folders& folders, const Bisection& bisection);
/// Gives its path.
QString ensureBisectionFolder(const Folders& folders);
QString bisectionPath(const Folders& folders, const QString& id);
QString keyOfBisection(const BisectRequest& request);

} // namespace rockyard
