#include "core/bisect/Bisect.h"

#include "core/backends/Scheduler.h"
#include "core/base/Task.h"
#include "core/bisect/Choice.h"
#include "core/bisect/Trials.h"
#include "core/bisect/Varying.h"
#include "core/jobs/Jobs.h"
#include "core/recipes/RecipeFile.h"
#include "core/runs/Revisit.h"
#include "core/runs/RunPlan.h"

#include <QDir>
#include <QLockFile>

namespace rockyard {
namespace {

using SearchState = Bisection::State;

/// Nothing while the trials so far are as they should be.
std::optional<Error> refuteEnds(const Bisection& bisection)
{
    const Trial& last = bisection.tried.back();
    const QString name = bisection.history.find(last.version).name();
    const bool isBadEnd = bisection.tried.size() == 1;
    if (bisection.tried.size() > 2 || last.verdict == (isBadEnd ? Verdict::Bad : Verdict::Good)) {
        return std::nullopt;
    }
    if (last.verdict == Verdict::Skip) {
        return Error((isBadEnd ? tr("The bad version, %1, can't be tested. %2")
                               : tr("The good version, %1, can't be tested. %2"))
                         .arg(name, last.reason),
                     isBadEnd && !bisection.request.command.isEmpty() && last.runs.isEmpty()
                         ? tr("To find what broke the build itself, bisect without a command.")
                         : tr("Choose a nearby version that can be tested."));
    }
    if (isBadEnd) {
        return Error(tr("The bad version, %1, passes.").arg(name),
                     tr("Give a command that exits with a status other than 0 when the fault is present."));
    }
    return Error(tr("The good version, %1, fails too. %2").arg(name, last.reason),
                 last.runs.isEmpty() ? tr("Everything else was the same as for the bad version. Choose an earlier "
                                          "version, or vary something else.")
                                     : tr("Check in the log of job %1 that the command itself works. If it does, "
                                          "choose an earlier version, or vary something else.")
                                           .arg(last.runs.back()));
}

class Bisector {
public:
    Bisector(Services& services, const QString& id, std::chrono::seconds patience, std::stop_token stop)
        : m_services(services), m_lock(bisectionPath(services.folders, id) + ".lock"), m_stop(std::move(stop))
    {
        m_lock.setStaleLockTime(0);
        if (!m_lock.tryLock(patience)) {
            throw BisectionTaken(tr("Another Rockyard on this computer is already running this bisect."),
                                 tr("Follow it there, or end that program first."));
        }
        m_bisection = loadBisection(services.folders, id);
    }

    Bisection carryOn(const std::function<void(const Bisection&)>& report)
    {
        m_report = report;
        for (int failures = 0; !m_bisection.hasEnded();) {
            try {
                setState(SearchState::Running);
                advance();
                failures = 0;
            } catch (const Unreachable& away) {
                setState(SearchState::Running,
                         Error(away.summary(), tr("The bisect continues when the host is back.")));
                sleepFor(reconnectDelay(failures++), m_stop);
            } catch (const Error& problem) {
                setState(SearchState::Paused, problem);
                break;
            }
        }
        return m_bisection;
    }

    Bisection stop()
    {
        if (!m_bisection.hasEnded()) {
            finish(SearchState::Stopped);
        }
        return m_bisection;
    }

private:
    void save() const
    {
        saveBisection(m_services.folders, m_bisection);
        m_report(m_bisection);
    }

    void setState(SearchState state, const std::optional<Error>& problem = {})
    {
        m_bisection.state = state;
        m_bisection.problem = problem ? problem->summary() : QString();
        m_bisection.advice = problem ? problem->advice() : QString();
        save();
    }

    void advance()
    {
        std::vector<Trial>& tried = m_bisection.tried;
        if (!tried.empty() && tried.back().verdict == Verdict::Open) {
            runTrial(m_services, m_bisection, [this] { save(); }, m_stop);
            return;
        }
        if (const std::optional<Error> refuted = tried.empty() ? std::nullopt : refuteEnds(m_bisection)) {
            finish(SearchState::Failed, refuted);
            return;
        }
        const History& history = m_bisection.history;
        if (tried.size() < 2) {
            tried.push_back({tried.empty() ? history.later.id : history.earlier.id});
            return;
        }
        // The ends stay, since the builders' caches hang on them.
        cleanUpFrom(2);
        const BisectChoice choice = chooseNextVersion(history, tried, m_stop);
        m_bisection.suspects = choice.suspects;
        if (choice.suspects.isEmpty()) {
            finish(SearchState::Failed, Error(tr("%1, the common ancestor of the two versions, is bad already. So the "
                                                 "good version's branch has a fix.")
                                                  .arg(history.find(tried.back().version).name()),
                                              tr("Bisect from an earlier good version, or look for that fix.")));
        } else if (choice.next.isEmpty()) {
            finish(SearchState::Found);
        } else {
            tried.push_back({choice.next});
        }
    }

    void cleanUpFrom(qsizetype first)
    {
        for (qsizetype index = std::ssize(m_bisection.tried) - 1; index >= first; --index) {
            if (Trial& trial = m_bisection.tried[index]; !trial.isCleanedUp) {
                m_bisection.warnings << cleanUpTrial(m_services, m_bisection.request.host, trial, m_stop);
            }
        }
    }

    void finish(SearchState state, const std::optional<Error>& problem = {})
    {
        try {
            cleanUpFrom(0);
        } catch (const Error& away) {
            if (state != SearchState::Stopped) {
                throw;
            }
            m_bisection.warnings << tr("%1 So its images, called rockyard/bisect, were not deleted. Remove them with "
                                       "Free disk space, or 'rockyard-cli host free'.")
                                        .arg(away.summary());
        }
        const QString checkout = bisectionPath(m_services.folders, m_bisection.id) + ".checkout";
        QDir(checkout).removeRecursively();
        QFile::remove(checkout + ".done");
        m_bisection.request.options.env.clear();
        std::erase_if(m_bisection.tried, [](const Trial& trial) { return trial.verdict == Verdict::Open; });
        setState(state, problem);
    }

    Services& m_services;
    QLockFile m_lock;
    const std::stop_token m_stop;
    std::function<void(const Bisection&)> m_report = [](const Bisection&) {};
    Bisection m_bisection;
};

} // namespace

std::optional<Bisection> findOpenBisection(const Folders& folders, const BisectRequest& request)
{
    for (const Bisection& each : listBisections(folders)) {
        if (!each.hasEnded() && each.key == keyOfBisection(request)) {
            return each;
        }
    }
    return std::nullopt;
}

Bisection startBisection(Services& services, const BisectRequest& request, const std::stop_token& stop)
{
    const HostFacts host = probeHostOnce(services, request.host, stop).facts;
    Bisection bisection{.id = newJobId(),
                        .key = keyOfBisection(request),
                        .recipe = readRecipe(request.recipeText, {}, Catalog::load(services.folders)).name,
                        .startedAt = QDateTime::currentDateTimeUtc(),
                        .request = request};
    bisection.request.host = host.hostName;
    bisection.machine = host.gpuSummary() + ", " + host.system + ", Linux " + host.kernel;
    for (const GpuDriver& driver : {host.amdDriver, host.nvidiaDriver}) {
        bisection.machine += driver.version.isEmpty() ? QString() : ", driver " + driver.version;
    }
    // Before hours of building.
    if (QString& gpus = bisection.request.options.gpus; !request.command.isEmpty() && !schedulerOf(host).allocates()) {
        gpus = gpus == usualRunGpus && host.gpus.empty() ? "none" : gpus;
        demandOf(host, {}, gpus);
    }
    bisection.history = historyToBisect(services, request, stop);
    std::ranges::transform(bisection.history.added, std::back_inserter(bisection.suspects), &Revision::id);
    saveBisection(services.folders, bisection);
    return bisection;
}

Bisection continueBisection(Services& services, const QString& id, const std::function<void(const Bisection&)>& report,
                            const std::stop_token& stop)
{
    return Bisector(services, id, std::chrono::seconds(0), stop).carryOn(report);
}

Bisection stopBisection(Services& services, const QString& id, const std::stop_token& stop)
{
    // A caller that has just cancelled its own continueBisection may still be winding up.
    return Bisector(services, id, std::chrono::seconds(3), stop).stop();
}

void removeBisection(Services& services, const QString& id, bool withJobs, const std::stop_token& stop)
{
    std::vector<Job> jobs = withJobs ? services.database.jobs() : std::vector<Job>();
    std::erase_if(jobs, [&id](const Job& job) { return job.partOf != id; });
    requireNoShellIn(services, jobs, stop);
    for (const Job& job : jobs) {
        removeJob(services, job, stop);
    }
    QFile::remove(bisectionPath(services.folders, id));
}

} // namespace rockyard
