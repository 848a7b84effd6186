#include "core/bisect/Trials.h"

#include "core/backends/Backend.h"
#include "core/base/Scripts.h"
#include "core/bisect/Varying.h"
#include "core/builds/Preflight.h"
#include "core/builds/SentFiles.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/NamedSecrets.h"
#include "core/jobs/JobLog.h"
#include "core/jobs/Jobs.h"
#include "core/logs/Diagnoser.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Validation.h"
#include "core/runs/Submit.h"

namespace rockyard {
namespace {

constexpr qsizetype mostAttempts = 3;
constexpr int cantTellStatus = 125;

/// It says nothing of the version.
bool isMishap(const Job& job)
{
    return job.state == JobState::Interrupted || (job.diagnosis && job.diagnosis->isTransient);
}

QString whyItEnded(const Job& job)
{
    return job.diagnosis ? job.diagnosis->summary : tr("It was cancelled.");
}

class TrialRunner {
public:
    TrialRunner(Services& services, Bisection& bisection, std::function<void()> save, std::stop_token stop)
        : m_services(services), m_bisection(bisection), m_request(bisection.request), m_trial(bisection.tried.back()),
          m_save(std::move(save)), m_stop(std::move(stop))
    {
    }

    void run()
    {
        // A job that was started just as the app ended is found by this.
        readJobs(m_services, m_request.host, m_stop);
        const std::optional<Job> build = buildToEnd();
        if (!build) {
            return;
        }
        learnFrom(*build);
        if (!m_request.command.isEmpty() && !build->build.imageId.isEmpty()) {
            judgeRun(runToEnd(*build));
        } else {
            judgeBuild(*build);
        }
    }

private:
    void judge(Verdict verdict, const QString& reason)
    {
        m_trial.verdict = verdict;
        m_trial.reason = reason;
    }

    std::optional<Job> awaitLast(const QStringList& ids) const
    {
        const std::optional<Job> job = ids.isEmpty() ? std::nullopt : m_services.database.job(ids.back());
        if (!job || !job->isRunning()) {
            return job ? std::optional(withDiagnosis(m_services, *job, m_stop)) : job;
        }
        const Job ended = watchJob(m_services, *job, [](const Job&) {}, [](const auto&) {}, m_stop);
        return withDiagnosis(m_services, ended, m_stop);
    }

    /// Nothing for a version that has its verdict without a build.
    std::optional<Job> buildToEnd()
    {
        for (;;) {
            std::optional<Job> last = awaitLast(m_trial.builds);
            const Diagnosis why = last ? last->diagnosis.value_or(Diagnosis()) : Diagnosis();
            if (why.fix == freeSpaceFix) {
                m_trial.builds << QString(); // So that going on builds it again.
                throw Error(why.summary, why.advice);
            }
            if (last && !isWorthRepeating(*last)) {
                return last;
            }
            m_request.mostJobs = why.fix == fewerJobsFix ? why.jobs : m_request.mostJobs;
            m_request.hostNetwork = why.fix == hostNetworkFix ? true : m_request.hostNetwork;
            if (!startBuild()) {
                return std::nullopt;
            }
        }
    }

    bool isWorthRepeating(const Job& job) { return isMishap(job) && ++m_trial.mishaps < mostAttempts; }

    /// A failure that stays may be the very one that is sought, as when a commit makes the compiler run out of memory.
    bool saysNothing(const Job& job) const
    {
        const bool isSought = m_bisection.tried.size() == 1 || whyItEnded(job) == m_bisection.tried.front().reason;
        return job.state != JobState::Failed || (isMishap(job) && !isSought);
    }

    /// Whether it would stop any version.
    bool isGeneral(const Error& problem) const
    {
        const std::optional<Diagnosis> known = Diagnoser(m_services.folders).recognise(problem.detail());
        return m_bisection.tried.size() == 1 || dynamic_cast<const Unreachable*>(&problem) ||
               dynamic_cast<const TimedOut*>(&problem) || dynamic_cast<const DiskFull*>(&problem) ||
               (known && known->isTransient);
    }

    bool startBuild()
    {
        const HostSession host = probeHostNow(m_services, m_request.host, m_stop);
        host.facts.requireEngine();
        readNamedSecrets(m_services, readRecipe(m_request.recipeText, {}, Catalog::load(m_services.folders)).secrets,
                         m_stop);
        PreparedBuild build;
        try {
            BuildRequest request = buildOfVersion(m_services, m_bisection, m_trial.version, m_stop);
            request.tag = QString("rockyard/bisect:%1-%2").arg(m_bisection.id).arg(m_bisection.tried.size());
            if (m_request.varied == baseAsVaried && backendOf(host.facts).reachesRegistries &&
                !inspectImage(host, request.recipe.base, m_stop)) {
                m_trial.pulledBase = request.recipe.base;
                m_trial.earlierImages =
                    QString(host.askEngine({"images", "--all", "--quiet"}, tr("list its images"), m_stop)).split('\n');
            }
            build = prepareBuild(m_services, request, m_stop);
        } catch (const Error& problem) {
            if (isGeneral(problem)) {
                throw;
            }
            judge(Verdict::Skip, problem.summary());
            return false;
        }
        holdStill(build.job.build.lock);
        m_trial.builds << build.job.id;
        m_save();
        startJob(m_services, build.job, build.files, m_stop);
        return true;
    }

    void holdStill(const Lock& now)
    {
        Lock held = m_request.held.value_or(now);
        if (m_bisection.tried.size() == 1) {
            held.components = now.components;
            held.files = now.files;
        }
        m_request.held = held;
        std::erase_if(held.components, [this](const LockedComponent& each) { return each.name == m_request.varied; });
        if (const QStringList changed = changedLocalFiles(held, now); !changed.isEmpty()) {
            throw Error(tr("%1 has changed since the bisect began, and only the varied part may change.")
                            .arg(changed.join(", ")),
                        tr("Undo that change and continue, or start a new bisect."));
        }
    }

    void learnFrom(const Job& build)
    {
        if (const Lock& lock = build.build.lock; m_request.held && m_request.held->baseId.isEmpty()) {
            m_request.held->baseId = lock.baseId;
            m_request.held->baseDigest = lock.baseDigest;
        }
        m_bisection.node = build.slurm.value_or(SlurmJob()).node;
        if (!build.build.imageId.isEmpty()) {
            const HostSession host = probeHostOnce(m_services, m_request.host, m_stop);
            m_trial.installed = installedByLock(inspectImage(host, build.build.imageId, m_stop).value_or(ImageFacts()),
                                                build.build.lock);
        }
    }

    // One that fails before the step at which the bad end does may or may not have the fault that is sought.
    void judgeBuild(const Job& build)
    {
        if (build.state == JobState::Succeeded) {
            judge(Verdict::Good, tr("It builds, and passes its checks."));
            return;
        }
        const Diagnosis why = build.diagnosis.value_or(Diagnosis());
        const int place = why.step;
        const BuildStep step = place >= 0 ? build.steps.at(place) : BuildStep();
        m_trial.failedStep = step.title;
        const auto sought = std::ranges::find(build.steps, m_bisection.tried.front().failedStep, &BuildStep::title);
        static const QRegularExpression missing(R"(\b(404|410)\b|No matching distribution|no wheels for)");
        const bool isDownloaded = step.component == m_request.varied && !isWholeCommit(m_trial.version);
        const bool hasVanished = step.title.startsWith("Fetching ") || (step.isPhase() && step.stage != "check") ||
                                 (isDownloaded && why.excerpt.contains(missing));
        const bool failsEarlier = sought != build.steps.end() && place < sought - build.steps.begin();
        const bool tells = m_request.command.isEmpty() && !saysNothing(build) && !hasVanished && !failsEarlier;
        judge(tells ? Verdict::Bad : Verdict::Skip, whyItEnded(build));
    }

    Job runToEnd(const Job& build)
    {
        for (const Job& job : m_services.database.runningJobs(m_request.host)) {
            if (job.kind == runKind && job.partOf == m_bisection.id && !m_trial.runs.contains(job.id)) {
                m_trial.runs << job.id;
            }
        }
        for (;;) {
            const std::optional<Job> last = awaitLast(m_trial.runs);
            if (last && !isWorthRepeating(*last)) {
                return *last;
            }
            RunRequest run{.launch = {.host = m_request.host,
                                      .image = build.build.image,
                                      .imageId = build.build.imageId,
                                      .options = m_request.options,
                                      .agreesToSync = m_request.agreesToSync},
                           .command = m_request.command,
                           .partOf = m_bisection.id};
            // The user may edit their folder meanwhile.
            if (m_bisection.code) {
                run.launch.options.sync = QString();
                run.frozenCode[m_request.host] = *m_bisection.code;
            }
            const Job started = submitRuns(m_services, run, [](const QString&) {}, m_stop).front();
            m_trial.runs << started.id;
            m_bisection.code = started.run.code;
            m_save();
        }
    }

    void judgeRun(const Job& run)
    {
        const int status = run.run.exitStatus.value_or(cantTellStatus);
        if (run.state == JobState::Succeeded) {
            judge(Verdict::Good, tr("The command succeeded."));
        } else if (!saysNothing(run) && status != cantTellStatus) {
            judge(Verdict::Bad, whyItEnded(run));
        } else {
            judge(Verdict::Skip,
                  run.run.exitStatus == cantTellStatus
                      ? tr("The run ended with status 125, which means that this version can't be tested.")
                      : whyItEnded(run));
        }
    }

    Services& m_services;
    Bisection& m_bisection;
    BisectRequest& m_request;
    Trial& m_trial;
    const std::function<void()> m_save;
    const std::stop_token m_stop;
};

} // namespace

void runTrial(Services& services, Bisection& bisection, const std::function<void()>& save, const std::stop_token& stop)
{
    TrialRunner(services, bisection, save, stop).run();
}

QStringList cleanUpTrial(Services& services, const QString& hostName, Trial& trial, const std::stop_token& stop)
{
    const HostSession host = probeHostOnce(services, hostName, stop);
    QStringList warnings;
    const auto remove = [&](const QString& image) {
        try {
            if (!image.isEmpty() && inspectImage(host, image, stop)) {
                removeImages(host, {image}, stop);
            }
        } catch (const Unreachable&) {
            throw;
        } catch (const Error&) {
            warnings << tr("The image %1 is in use on %2, so it was left there.").arg(image, hostName);
        }
    };
    for (const QString& id : trial.runs + trial.builds) {
        if (const std::optional<Job> known = services.database.job(id)) {
            remove((known->isRunning() ? cancelJob(services, *known, stop) : *known).build.image);
        }
    }
    for (const QString& id : backendOf(host.facts).runsContainers ? trial.builds : QStringList()) {
        host.connection->run({hostScript("bisect/drop-layers"), QStringList{id} + host.facts.requireEngine().command},
                             stop, std::chrono::minutes(30));
    }
    if (const auto base = trial.pulledBase.isEmpty() ? std::nullopt : inspectImage(host, trial.pulledBase, stop);
        base && !trial.earlierImages.contains(base->id.section(':', -1).left(12))) {
        remove(trial.pulledBase);
    }
    trial.earlierImages.clear();
    trial.isCleanedUp = true;
    return warnings;
}

} // namespace rockyard
