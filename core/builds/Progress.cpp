#include "core/builds/Progress.h"

#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/base/Text.h"

#include <QSet>

namespace rockyard {
namespace {

QString roughly(qint64 seconds)
{
    if (seconds < 55) {
        return formatDuration((seconds / 5 + 1) * 5);
    }
    const qint64 minutes = (seconds + 30) / 60;
    return minutes < 60 ? QString("%1 min").arg(minutes) : formatDuration(minutes * 60);
}

/// What earlier builds say about the steps of this one.
class Experience {
public:
    Experience(const Job& job, const std::vector<Job>& history)
    {
        // The latest time on the same host counts, and failing that the latest anywhere.
        for (const bool sameHost : {true, false}) {
            for (const Job& earlier : history) {
                if (earlier.id != job.id && (earlier.host == job.host) == sameHost) {
                    learn(earlier, sameHost && earlier.build.lock.base == job.build.lock.base,
                          earlier.build.lock.recipe == job.build.lock.recipe);
                }
            }
        }
        m_seconds.insert(m_ownSeconds);
    }

    bool wasMade(const BuildStep& step) const { return !step.key.isEmpty() && m_made.contains(step.key); }
    std::optional<double> secondsOf(const BuildStep& step) const
    {
        for (const QString& name : {step.key, step.title}) {
            if (m_seconds.contains(name) && !name.isEmpty()) {
                return m_seconds[name];
            }
        }
        return std::nullopt;
    }

private:
    void learn(const Job& earlier, bool sharesCache, bool sameRecipe)
    {
        for (const BuildStep& step : earlier.steps) {
            if (sharesCache && (step.state == StepState::Done || step.state == StepState::Cached)) {
                m_made << step.key;
            }
            // Another recipe's run step 1 says nothing about this one's, but its ucx does.
            if (step.state == StepState::Done) {
                m_seconds.insert(step.key, m_seconds.value(step.key, step.seconds));
                QHash<QString, double>& byTitle = sameRecipe ? m_ownSeconds : m_seconds;
                if (sameRecipe || !step.component.isEmpty()) {
                    byTitle.insert(step.title, byTitle.value(step.title, step.seconds));
                }
            }
        }
    }

    QSet<QString> m_made;
    QHash<QString, double> m_seconds;
    QHash<QString, double> m_ownSeconds;
};

std::optional<qint64> estimate(const Job& job, const Experience& earlier)
{
    const bool sideBySide = abilitiesOf(job.build.builder).runsStagesSideBySide;
    QHash<QString, double> stageEnds;
    QSet<QString> uncached;
    double end = 0;
    for (const BuildStep& step : job.steps) {
        const bool ran = step.state == StepState::Done || step.state == StepState::Running;
        // What follows a step that has to run can't come from the cache, whatever was made before.
        if (uncached.contains(step.after) ||
            (step.keyword == "RUN" && step.state != StepState::Cached && (ran || !earlier.wasMade(step)))) {
            uncached << step.stage;
        }
        double left = 0;
        if (step.isWorthListing() && !step.hasEnded() && (step.isPhase() || uncached.contains(step.stage))) {
            const std::optional<double> usual = earlier.secondsOf(step);
            const bool matters = step.keyword == "RUN" || step.stage == "pull" || step.stage == "queue";
            if (matters && (!usual || step.stage == "queue" || step.seconds > *usual * 1.5 + 30)) {
                return std::nullopt;
            }
            left = std::max(usual.value_or(0) - step.seconds, 0.0);
        }
        const bool followsAll = !sideBySide || step.isPhase() || (step.keyword == "FROM" && step.after.isEmpty());
        const double start = followsAll ? end : std::max(stageEnds.value(step.stage), stageEnds.value(step.after));
        end = std::max(end, stageEnds[step.stage] = start + left);
    }
    return qRound64(end);
}

} // namespace

QString Progress::describe() const
{
    const QString step = tr("Step %1 of %2").arg(std::min(stepsEnded + 1, steps)).arg(steps);
    return secondsLeft ? tr("%1, about %2 left").arg(step, roughly(*secondsLeft)) : step;
}

QString Progress::describeBriefly() const
{
    return secondsLeft ? tr("%1 left").arg(roughly(*secondsLeft)) : describe();
}

Progress progressOf(const Job& job, const std::vector<Job>& history)
{
    Progress progress;
    for (const BuildStep& step : job.steps) {
        if (step.isWorthListing() && step.stage != "queue") {
            ++progress.steps;
            progress.stepsEnded += step.hasEnded() ? 1 : 0;
        }
    }
    if (job.isRunning()) {
        progress.secondsLeft = estimate(job, Experience(job, history));
    }
    return progress;
}

} // namespace rockyard
