#include "core/bisect/Finding.h"

#include "core/recipes/Validation.h"
#include "core/runs/RunRequest.h"

namespace rockyard {
namespace {

QString countVersions(const Bisection& bisection)
{
    const qsizetype count = bisection.suspects.size();
    if (isWholeCommit(bisection.history.later.id)) {
        return count == 1 ? tr("1 commit") : tr("%1 commits").arg(count);
    }
    return count == 1 ? tr("1 version") : tr("%1 versions").arg(count);
}

QString describeInFull(const Revision& revision)
{
    const QString origin =
        revision.author.isEmpty() ? QString() : QString(" (%1, %2)").arg(revision.author, revision.date);
    return (revision.id + ' ' + revision.subject).trimmed() + origin;
}

QStringList listed(const QString& heading, QStringList items)
{
    constexpr qsizetype most = 60;
    if (items.size() > most) {
        items = items.mid(0, most) << tr("… and %1 more").arg(items.size() - most);
    }
    return items.isEmpty() ? items : QStringList{{}, heading} + items.replaceInStrings(QRegularExpression("\\A"), "- ");
}

QStringList heldStill(const BisectRequest& request)
{
    const Lock lock = request.held.value_or(Lock());
    QStringList held;
    if (request.varied != baseAsVaried && !lock.base.isEmpty()) {
        held << tr("base %1").arg(lock.base.startsWith('/') ? tr("from a Dockerfile") : lock.base) +
                    (lock.baseDigest.contains('@') ? " (" + lock.baseDigest.section('@', 1) + ')' : QString());
    }
    if (!lock.targets.isEmpty()) {
        held << tr("GPU targets %1").arg(lock.targets.join(", "));
    }
    const Installed installed = installedByLock({}, lock);
    for (const auto& [key, version] : installed.asKeyValueRange()) {
        if (key.startsWith("component:") && key.section(':', 1) != request.varied) {
            held << (key.section(':', 1) + ' ' + version).trimmed();
        }
    }
    return held;
}

QStringList describeEnds(const Bisection& bisection)
{
    const Trial* bad = bisection.trialOf(bisection.firstBad());
    const Trial* good = bisection.trialOf(bisection.lastGood());
    if (!bad || !good) {
        return {};
    }
    const bool isExact = bisection.suspects.size() == 1;
    QStringList lines{{},
                      tr("- Last good: %1").arg(describeInFull(bisection.history.find(good->version))),
                      (isExact ? tr("- First bad: %1") : tr("- First known to be bad: %1"))
                          .arg(describeInFull(bisection.history.find(bad->version))),
                      tr("- How it fails: %1").arg(bad->reason)};
    QStringList suspects;
    for (const QString& version : isExact ? QStringList() : bisection.suspects) {
        suspects << bisection.history.find(version).describe();
    }
    lines << listed(tr("Any of these may be the first bad one:"), suspects);
    if (bad->installed.isEmpty()) {
        return lines << QString()
                     << tr("The bad version did not build, so there is no image to compare with the good one.");
    }
    const QStringList differences = describeDifferences(compareInstalled(good->installed, bad->installed));
    return lines + listed(tr("From the last good image to the first bad one:"),
                          differences.isEmpty() ? QStringList{tr("No package or variable differs.")} : differences);
}

} // namespace

QString summariseBisection(const Bisection& bisection)
{
    const QString& varied = bisection.request.varied;
    switch (bisection.state) {
    case Bisection::State::Running:
        return (bisection.buildsLeft() == 1 ? tr("%1 of %2 left, which takes 1 build.")
                                            : tr("%1 of %2 left, which takes about %3 builds."))
            .replace("%3", QString::number(bisection.buildsLeft()))
            .arg(countVersions(bisection), varied);
    case Bisection::State::Found:
        if (bisection.suspects.size() == 1) {
            const Revision first = bisection.history.find(bisection.firstBad());
            return (isWholeCommit(bisection.firstBad()) ? tr("The first bad commit of %1 is %2")
                                                        : tr("The first bad version of %1 is %2"))
                .arg(varied, first.name() + (first.subject.isEmpty() ? "." : ": " + first.subject));
        }
        return tr("The first bad version is among %1 of %2. The bisect can't narrow that down, since the earlier ones "
                  "could not be tested.")
            .arg(countVersions(bisection), varied);
    case Bisection::State::Stopped:
        return tr("The bisect was stopped with %1 of %2 left.").arg(countVersions(bisection), varied);
    default:
        return bisection.problem;
    }
}

QString reportBisection(const Bisection& bisection)
{
    const BisectRequest& request = bisection.request;
    QStringList lines = QStringList{summariseBisection(bisection)} + describeEnds(bisection);
    lines << QString()
          << (request.command.isEmpty() ? tr("The test was the build and its checks.")
                                        : tr("The test was `%1`.").arg(describeCommand(request.command)));
    const Lock lock = request.held.value_or(Lock());
    if (const LockedComponent* varied = lock.find(request.varied); varied && varied->source.contains(':')) {
        lines << tr("%1 came from %2.").arg(request.varied, varied->source);
    }
    lines << tr("The host has: %1.").arg(bisection.machine);
    lines << listed(tr("The same in every build:"), heldStill(request));
    QStringList trials;
    for (const Trial& trial : bisection.tried) {
        const QString name = bisection.history.find(trial.version).name();
        trials << QString("%1: %2").arg(name, verdictName(trial.verdict)) +
                      (trial.verdict == Verdict::Skip ? ". " + trial.reason : QString());
    }
    static const QRegularExpression password(R"((://[^/:@\s]*):[^/\s]*@)");
    return (lines + listed(tr("Tried, in this order:"), trials)).join('\n').replace(password, R"(\1:***@)");
}

} // namespace rockyard
