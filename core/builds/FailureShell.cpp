#include "core/builds/FailureShell.h"

#include "core/backends/Scheduler.h"
#include "core/base/Scripts.h"
#include "core/builds/Repeats.h"
#include "core/builds/SentFiles.h"
#include "core/builds/SourceEdits.h"
#include "core/images/Images.h"
#include "core/jobs/JobLog.h"
#include "core/jobs/Jobs.h"
#include "core/launch/GpuChoice.h"

namespace rockyard {
namespace {

/// Negative if none of a Dockerfile has failed.
qsizetype failedInstruction(const Job& job)
{
    const qsizetype step = job.diagnosis ? job.diagnosis->step : -1;
    const bool hasState =
        step >= 0 && step < std::ssize(job.steps) && !job.steps[step].isPhase() && job.steps[step].keyword != "FROM";
    return hasState ? step : -1;
}

QString failedCheck(const Job& job)
{
    const auto check = std::ranges::find(job.build.checks, "failed", &CheckReport::state);
    return check == job.build.checks.end() || job.build.imageId.isEmpty() ? QString() : check->command.trimmed();
}

QString nameOfState(const QString& jobId, Moment moment)
{
    return jobId + (moment == Moment::BeforeStep ? beforeStepSuffix : "");
}

QString imageOfState(const Job& job, Moment moment)
{
    return failedCheck(job).isEmpty() ? failureTagPrefix + nameOfState(job.id, moment) : job.build.imageId;
}

Job requireFailure(Services& services, const Job& known, const std::stop_token& stop)
{
    Job job = withDiagnosis(services, known.isRunning() ? refreshJob(services, known, stop) : known, stop);
    if (job.state != JobState::Failed) {
        throw Error(tr("Build %1 has not failed, so there is no failure to open a shell at.").arg(job.id),
                    job.state == JobState::Succeeded ? tr("Launch its image.") : tr("Read its log."));
    }
    if (!hasFailureShell(job)) {
        throw Error(tr("Build %1 failed outside its steps, so there is no step to open a shell in.").arg(job.id),
                    job.diagnosis.value_or(Diagnosis()).advice);
    }
    return job;
}

Job startMakingState(Services& services, const Job& job, Moment moment, const std::stop_token& stop)
{
    for (const Job& other : readJobs(services, job.host, stop, JobScope::Running)) {
        if (other.isRunning() && other.build.requestedTag == imageOfState(job, moment)) {
            return other;
        }
    }
    BuildRequest request = replayOf(job, services.folders);
    request.tag = imageOfState(job, moment);
    request.keepsBase = true;
    request.baseOfJob = request.partOf = job.id;
    request.mostJobs = job.build.mostJobs;
    request.node = job.slurm.value_or(SlurmJob()).node;
    request.halt = Halt::at(job.steps, failedInstruction(job), moment == Moment::AtFailure);
    const PreparedBuild build = prepareBuild(services, request, stop);
    return startJob(services, build.job, build.files, stop);
}

/// Gives what the user should know of it.
QStringList makeState(Services& services, const Job& job, Moment moment, const std::function<void(const Job&)>& report,
                      const std::stop_token& stop)
{
    if (!failedCheck(job).isEmpty()) {
        throw Error(tr("The image that failed its check is no longer on %1.").arg(job.host), tr("Retry the build."));
    }
    const Job started = startMakingState(services, job, moment, stop);
    report(started);
    const Job maker = withDiagnosis(services, watchJob(services, started, report, [](const auto&) {}, stop), stop);
    if (maker.state != JobState::Succeeded) {
        const Diagnosis why =
            maker.diagnosis.value_or(Diagnosis{tr("It was cancelled."), tr("Ask for the shell again.")});
        throw Error(tr("The failed step could not be repeated for the shell. ") + why.summary, why.advice, why.excerpt);
    }
    removeJob(services, maker, stop);
    const QStringList changed = changedLocalFiles(job.build.lock, maker.build.lock);
    return changed.isEmpty()
               ? changed
               : QStringList{tr("These have changed since that build, and the shell has their current content: %1.")
                                 .arg(changed.join(", "))};
}

} // namespace

bool hasFailureShell(const Job& job)
{
    return job.kind == buildKind && job.state == JobState::Failed &&
           !job.build.requestedTag.startsWith(failureTagPrefix) &&
           (failedInstruction(job) >= 0 || !failedCheck(job).isEmpty());
}

FailureState findFailureState(Services& services, const Job& job, Moment moment, const std::stop_token& stop)
{
    const Job failed = requireFailure(services, job, stop);
    const qsizetype place = failedInstruction(failed);
    const BuildStep step = place < 0 ? BuildStep() : failed.steps[place];
    return {inspectImage(probeHostOnce(services, job.host, stop), imageOfState(failed, moment), stop).has_value(),
            step.title, moment == Moment::AtFailure ? qRound64(step.seconds) : 0};
}

ShellTarget shellAtFailure(Services& services, const Job& job, Moment moment,
                           const std::function<void(const Job&)>& report, const std::stop_token& stop)
{
    const Job failed = requireFailure(services, job, stop);
    const HostSession host = probeHostOnce(services, job.host, stop);
    const bool isFleeting = schedulerOf(job).allocates();
    const QString image = imageOfState(failed, moment);
    const QString container = failureContainerName(job.id, moment);
    ShellTarget target{.kind = ShellTarget::Kind::Launch,
                       .host = job.host,
                       .launch = {.host = job.host, .image = image, .containerName = container},
                       .asRoot = failedCheck(failed).isEmpty(),
                       .command = {"/bin/sh", "-c", hostScript("launch/in-bash"), hostScript("builds/failure-shell"),
                                   isFleeting ? "fleeting" : "", failedCheck(failed)}};
    if (!inspectImage(host, image, stop)) {
        target.notes = makeState(services, failed, moment, report, stop);
    }
    if (!target.asRoot) {
        target.launch.imageId = std::exchange(target.launch.image, failed.ownTag());
    }
    LaunchOptions& options = target.launch.options;
    options = {.gpus = discreteGpus, .workspace = "", .sync = "", .setup = "", .command = "", .entrypoint = false};
    options.workdir = patchableComponent(failed).isEmpty() ? std::nullopt : std::optional<QString>(sourceFolder);
    if (isFleeting) {
        options.slurm.runtime = "podman"; // The one that built it, and the only one in which a user can be root.
    } else if (const std::vector<Container> existing = listContainers(host, Whose::Ours, stop);
               std::ranges::count(existing, container, &Container::name) > 0) {
        target.kind = ShellTarget::Kind::Container;
        target.container = container;
    } else if (!host.facts.gpus.empty()) {
        // Looking at a failure should not have to wait for GPUs, nor take a colleague's.
        const std::vector<Gpu> open = gpusOpenTo(host.facts.account, selectGpus(host.facts, discreteGpus),
                                                 refreshLiveUse(*host.connection, host.facts, {}, stop));
        options.gpus = open.empty() ? "none" : stableNames(open);
        target.notes << (open.empty() ? QStringList{tr("The container has no GPU, since none is free.")}
                                      : QStringList());
    }
    return target;
}

QString failureContainerName(const QString& jobId, Moment moment)
{
    return failureContainerPrefix + nameOfState(jobId, moment);
}

QString failedJobOf(const ShellTarget& target)
{
    static const QRegularExpression name(QString(R"(\A(?:%1|%2)(\d{8}-\d{6}-\w+)(%3)?\z)")
                                             .arg(failureContainerPrefix, failureTagPrefix, beforeStepSuffix));
    return name.match(target.container.isEmpty() ? target.launch.image : target.container).captured(1);
}

} // namespace rockyard
