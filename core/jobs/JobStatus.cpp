#include "core/jobs/JobStatus.h"

#include "core/base/Json.h"
#include "core/base/Translation.h"
#include "core/logs/StepReader.h"

namespace rockyard {
namespace {

JobState stateOf(const Fields& status)
{
    for (const JobState state : {JobState::Succeeded, JobState::Failed, JobState::Cancelled}) {
        if (status.text("state") == stateName(state)) {
            return state;
        }
    }
    if (status.has("running")) {
        return JobState::Running;
    }
    return status.has("cancelRequested") || status.text("slurmState") == "CANCELLED" ? JobState::Cancelled
                                                                                     : JobState::Interrupted;
}

// The image's lock adds the base and the packages to what was pinned.
void completeLock(Job& job, const QJsonObject& inImage)
{
    constexpr qsizetype mostNamed = 10;
    Lock made = job.lock;
    made.baseId = inImage["baseId"].toString();
    made.baseDigest = inImage["baseDigest"].toString();
    made.packages = jsonTextMap(inImage["packages"]);
    if (const QStringList changes = job.lock.packageChanges(made); !job.lock.packages.isEmpty() && !changes.isEmpty()) {
        job.warnings << tr("Some packages could not be made what the lock says: %1%2.")
                            .arg(changes.mid(0, mostNamed).join(", "),
                                 changes.size() > mostNamed ? tr(" and %1 more").arg(changes.size() - mostNamed)
                                                            : QString());
    }
    job.lock = made;
}

void applySlurmStatus(SlurmJob& slurm, const Fields& status)
{
    slurm.id = status.text("slurmId");
    slurm.node = status.text("slurmNode");
    slurm.state = status.text("slurmState");
    // Slurm's answer may be some seconds old, and it is not asked again once the job has an outcome.
    if (status.has("state") && QStringList{"PENDING", "RUNNING", "COMPLETING"}.contains(slurm.state)) {
        slurm.state = status.text("state") == "cancelled" ? "CANCELLED" : "COMPLETED";
    } else if (status.has("started") && slurm.state == "PENDING") {
        slurm.state = "RUNNING";
    }
    slurm.reason = slurm.state == "PENDING" ? status.text("slurmReason") : QString();
}

Diagnosis diagnoseSlurmEnd(const SlurmJob& slurm)
{
    const QString cached = tr(" On the same node, its finished steps are cached.");
    if (slurm.state == "TIMEOUT" || slurm.state == "DEADLINE") {
        return {tr("The build ran out of its time limit, and Slurm ended it."),
                tr("Retry it with more time.") + cached};
    }
    if (slurm.state == "PREEMPTED") {
        return {tr("The build was pre-empted: Slurm gave its node to a job of higher priority."),
                tr("Retry it, if you can in a partition that is not pre-empted.") + cached};
    }
    if (slurm.state == "OUT_OF_MEMORY") {
        return {tr("The build used more memory than it had asked for, and Slurm ended it."),
                tr("Retry it with more memory or fewer CPUs.") + cached};
    }
    if (slurm.state == "NODE_FAIL" || slurm.state == "BOOT_FAIL") {
        return {tr("The build's node failed."), tr("Retry it.")};
    }
    return {tr("Slurm's job %1 ended before the build did (%2).").arg(slurm.id, slurm.state),
            tr("Read the end of its log, and check that the nodes see your job folder. Then retry it.")};
}

void applyStatus(Job& job, const Fields& status)
{
    if (status.has("baseId")) {
        job.lock.baseId = status.text("baseId");
        job.lock.baseDigest = status.text("baseDigest");
    }
    if (const QJsonObject inImage = parseJsonObject(status.text("lock")); !inImage.isEmpty()) {
        completeLock(job, inImage);
    }
    job.state = stateOf(status);
    if (job.slurm) {
        applySlurmStatus(*job.slurm, status);
    }
    job.logBytes = status.number("logBytes");
    job.imageId = status.text("imageId");
    job.imageBytes = status.number("imageBytes");
    job.lastLine = status.text("lastLine");
    job.waitingFor = job.isRunning() ? status.text("waitingFor").split(' ', Qt::SkipEmptyParts) : QStringList();
    if (!job.isRunning()) {
        job.finishedAt =
            QDateTime::fromSecsSinceEpoch(status.number(status.has("finishedAt") ? "finishedAt" : "logChangedAt"));
    }
    if (!job.isRunning() && job.state != JobState::Succeeded) {
        job.image = job.imageId.isEmpty() ? QString() : job.ownTag();
    }
    if (status.has("superseded")) {
        job.image = job.ownTag();
        job.warnings << tr("A build that you started later has the name %1, so this image is %2.")
                            .arg(job.requestedTag, job.image);
    }
    if (status.has("nameTaken")) {
        job.image = job.ownTag();
        job.warnings << tr("Another's image took the name %1 during the build, so this image is %2.")
                            .arg(job.requestedTag, job.image);
    }
    int number = 0;
    bool lackedGpu = false;
    for (CheckReport& check : job.checks) {
        const QString key = QString("check%1").arg(++number);
        check.state = job.isRunning() ? "pending" : "skipped";
        if (status.has(key)) {
            check.state = status.text(key);
            lackedGpu = lackedGpu || check.state == "skipped";
        }
    }
    for (ComponentReport& component : job.components) {
        component.installed = status.text("version:" + component.name);
        if (component.version.isEmpty()) {
            component.version = component.installed;
        }
        if (const QString warning = status.text("warning:" + component.name); !warning.isEmpty()) {
            job.warnings << warning;
        }
    }
    if (lackedGpu) {
        job.warnings << tr("Checks that need a GPU were skipped: ") +
                            (job.slurm ? tr("a build asks Slurm for none.")
                                       : tr("none on %1 fits the image.").arg(job.host));
    }
}

void applyEvents(Job& job, const QStringList& events, const Fields& status)
{
    StepReader reader(job);
    for (const QString& event : events) {
        // A date without fractions leaves the letter in.
        const double time = event.section(' ', 0, 0).remove("%N").remove('N').toDouble();
        reader.read(event.section(' ', 1).toStdString(), time);
    }
    job.steps =
        reader.steps(static_cast<double>(job.isRunning() ? status.number("now") : job.finishedAt.toSecsSinceEpoch()));
    for (BuildStep& step : job.steps) {
        if (step.state == StepState::Running && !job.isRunning()) {
            step.state = StepState::Stopped;
        }
    }
}

} // namespace

Job readJobStatus(const Sections& output, const QString& id, const QString& hostName)
{
    Job job = Job::fromJson(parseJsonObject(output.text("job " + id)));
    // Another computer may know the host by another name.
    job.host = hostName;
    job.id = id;
    const Fields status(output.text("status " + id));
    applyStatus(job, status);
    applyEvents(job, output.lines("events " + id), status);
    if (job.state == JobState::Failed && status.has("fullFolder")) {
        job.diagnosis = {
            tr("The build failed, and the disk or the quota of its folder is full: %1.").arg(status.text("fullFolder")),
            tr("Free some space there, or give the host another job folder in its settings. Then retry it.")};
    } else if (job.state == JobState::Interrupted && job.slurm) {
        job.diagnosis = diagnoseSlurmEnd(*job.slurm);
    } else if (job.state == JobState::Interrupted) {
        job.diagnosis = {tr("The build was interrupted: its host restarted, or its process was killed."),
                         tr("Retry it. The finished steps are cached.")};
    } else if (job.state == JobState::Failed && status.has("refusal")) {
        job.diagnosis = {status.text("refusal"), status.text("refusalAdvice")};
    }
    return job;
}

void applyDiagnosis(Job& job, const Diagnosis& diagnosis)
{
    job.diagnosis = diagnosis;
    if (diagnosis.step < 0 || diagnosis.step >= std::ssize(job.steps)) {
        return;
    }
    for (BuildStep& step : job.steps) {
        step.state = step.state == StepState::Failed ? StepState::Stopped : step.state;
    }
    job.steps[diagnosis.step].state = StepState::Failed;
}

} // namespace rockyard
