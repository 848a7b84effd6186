#include "core/runs/RunStatus.h"

#include "core/backends/Scheduler.h"
#include "core/launch/GpuChoice.h"

#include <QLocale>

namespace rockyard {
namespace {

/// The host has - for a user whom it can't see.
QString describeOwners(QStringList owners)
{
    owners.replaceInStrings(QRegularExpression("^(-|UNKNOWN)$"), tr("an unknown user"));
    owners.removeDuplicates();
    return QLocale(QLocale::English).createSeparatedList(owners);
}

std::optional<Diagnosis> explainWithoutLog(const Job& job, const Fields& status)
{
    if (status.has("refusal")) {
        return Diagnosis{status.text("refusal"), status.text("refusalAdvice")};
    }
    if (status.has("freeGpus")) {
        return Diagnosis{tr("%1 has too few free GPUs: %2. The others are in use by %3.")
                             .arg(job.host, status.text("freeGpus"),
                                  describeOwners(status.text("takenBy").split(' ', Qt::SkipEmptyParts))),
                         tr("A run on several hosts does not wait, so none was started. Try again later, or ask for "
                            "fewer GPUs.")};
    }
    if (job.state == JobState::Cancelled && !job.run.stoppedFor.isEmpty()) {
        return Diagnosis{tr("It was stopped, since its part on %1 had failed.").arg(job.run.stoppedFor),
                         tr("The cause is in that part's log.")};
    }
    return job.diagnosis;
}

} // namespace

void readRunStatus(Job& job, const Fields& status, const QStringList& events)
{
    RunRecord& run = job.run;
    for (const QString& index : status.text("gpus").split(',', Qt::SkipEmptyParts)) {
        run.gpus << index.toInt();
    }
    if (status.has("beganAt")) {
        run.beganAt = QDateTime::fromSecsSinceEpoch(status.number("beganAt"));
        job.waitingFor.clear();
    }
    if (!status.text("exitStatus").isEmpty()) {
        run.exitStatus = static_cast<int>(status.number("exitStatus"));
    }
    run.endedAt = status.has("endedAt") ? qRound64(status.text("endedAt").toDouble() * 1000) : 0;
    run.stoppedFor = status.text("stoppedFor");
    run.filesBesideCode = status.number("filesBesideCode");
    for (const QString& line : events) {
        if (const QStringList words = line.split(' '); words.size() == 5 && words[1] == "use") {
            run.use.push_back({words[0].toLongLong(), words[2].toInt(), words[3].toLongLong(), words[4].toLongLong()});
        }
    }
    if (job.state == JobState::Interrupted && !run.use.empty()) {
        job.finishedAt = std::max(job.finishedAt, QDateTime::fromSecsSinceEpoch(run.use.back().time));
    }
    job.diagnosis = explainWithoutLog(job, status);
}

QString runStateName(const Job& job)
{
    return job.isQueued() ? "queued" : stateName(job.state);
}

QString describeRunWait(const Job& job)
{
    if (schedulerOf(job).allocates()) {
        return schedulerOf(job).describeWait(job);
    }
    const QString& list = job.run.options.gpus;
    if (!job.run.team.isEmpty()) {
        return tr("Waiting for its other hosts");
    }
    if (list == "none") {
        return tr("Waiting for earlier runs of its sweep, since %1 runs at most one for each processor").arg(job.host);
    }
    const int count = freeGpusWanted(list);
    const QString several = count > 1 ? tr("%1 free GPUs").arg(count) : tr("its GPUs");
    const QString text = tr("Waiting for %1 on %2").arg(count == 1 ? tr("a free GPU") : several, job.host);
    return job.waitingFor.isEmpty() ? text : tr("%1, behind %2").arg(text, describeOwners(job.waitingFor));
}

QString describeRunGpus(const Job& job)
{
    std::vector<Gpu> gpus;
    std::ranges::transform(job.run.gpus, std::back_inserter(gpus), [](int index) { return Gpu{index}; });
    return describeGpus(gpus);
}

QString describeCode(const Job& job)
{
    if (!job.run.code) {
        return {};
    }
    const RunCode& code = *job.run.code;
    const QString folder = code.copy.section('/', -1).section('-', 0, -2);
    if (code.commit.isEmpty()) {
        return tr("%1, without a commit").arg(folder);
    }
    const QString text = tr("%1 at %2").arg(folder, code.commit.left(10));
    return code.changes.isEmpty() ? text : tr("%1, with changes").arg(text);
}

QStringList notesOnRun(const Job& job)
{
    QStringList notes = job.warnings;
    if (const qint64 count = job.run.filesBesideCode; count > 0) {
        notes << (count == 1
                      ? tr("It wrote %1 file beside its code, and not in ROCKYARD_OUTPUT. That is kept in %2.")
                      : tr("It wrote %1 files beside its code, and not in ROCKYARD_OUTPUT. They are kept in %2."))
                     .arg(count)
                     .arg(job.run.workFolder());
    }
    return notes;
}

} // namespace rockyard
