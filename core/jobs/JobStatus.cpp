#include "core/jobs/JobStatus.h"

#include "core/backends/Scheduler.h"
#include "core/jobs/JobKind.h"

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
    return status.has("cancelRequested") ? JobState::Cancelled : JobState::Interrupted;
}

} // namespace

Job readJobStatus(const Sections& output, const QString& id, const QString& hostName)
{
    Job job = Job::fromText(output.text("job " + id));
    // Another computer may know the host by another name.
    job.host = hostName;
    job.id = id;
    const Fields status(output.text("status " + id));
    job.state = stateOf(status);
    schedulerOf(job).readStatus(job, status);
    job.logBytes = status.number("logBytes");
    job.lastLine = status.text("lastLine").left(300);
    if (job.isRunning()) {
        job.waitingFor = status.text("waitingFor").split(' ', Qt::SkipEmptyParts);
    } else {
        job.finishedAt =
            QDateTime::fromSecsSinceEpoch(status.number(status.has("finishedAt") ? "finishedAt" : "logChangedAt"));
    }
    if (job.state == JobState::Interrupted) {
        job.diagnosis = schedulerOf(job).explainInterruption(job);
    }
    kindOf(job).readStatus(job, status, output.lines("events " + id));
    if (job.state == JobState::Failed && status.has("fullFolder")) {
        job.diagnosis = {
            tr("The job failed, and the disk or the quota of its folder is full: %1.").arg(status.text("fullFolder")),
            tr("Free some space there, or edit the host and choose another Job folder (--job-folder). Then retry it.")};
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
