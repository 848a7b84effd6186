#include "ui/runs/RunRows.h"

#include "core/runs/RunRequest.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Submissions.h"
#include "ui/builds/BuildReport.h"

namespace rockyard {
namespace {

Cell timeCell(const Job& job)
{
    return job.run.beganAt.isValid() ? Cell{formatDuration(job.seconds()), Tone::Plain, job.seconds()} : Cell();
}

} // namespace

std::vector<Submission> groupRuns(const std::vector<Job>& runs)
{
    std::vector<Submission> groups;
    QHash<QString, std::size_t> places;
    for (const Job& job : runs) {
        if (!places.contains(job.run.submission)) {
            places[job.run.submission] = groups.size();
            groups.emplace_back();
        }
        groups[places[job.run.submission]].push_back(job);
    }
    for (Submission& group : groups) {
        std::ranges::sort(group, {}, [](const Job& job) { return std::tie(job.run.team, job.run.rank, job.id); });
    }
    return groups;
}

const Job& leadOf(const Submission& runs)
{
    const auto atWork = std::ranges::find(runs, "running", runStateName);
    if (const std::optional<Job> failed = firstFailureOf(runs); failed && (atWork == runs.end() || !isSweep(runs))) {
        return *std::ranges::find(runs, failed->id, &Job::id);
    }
    const auto waiting = std::ranges::find_if(runs, &Job::isQueued);
    if (atWork != runs.end()) {
        return *atWork;
    }
    return waiting != runs.end() ? *waiting : runs.front();
}

bool isSweep(const Submission& runs)
{
    return std::ssize(runs) > std::max(runs.front().run.teamSize, 1);
}

Cell stateCell(const Job& job)
{
    const QMap<QString, QString> titles{
        {"queued", RowTable::tr("Queued")},       {"running", RowTable::tr("Running")},
        {"succeeded", RowTable::tr("Succeeded")}, {"failed", RowTable::tr("Failed")},
        {"cancelled", RowTable::tr("Cancelled")}, {"interrupted", RowTable::tr("Interrupted")}};
    QString text = job.run.stoppedFor.isEmpty() || job.state != JobState::Cancelled ? titles[runStateName(job)]
                                                                                    : RowTable::tr("Stopped");
    if (job.state == JobState::Failed && job.run.exitStatus) {
        text += QString(" (%1)").arg(*job.run.exitStatus);
    }
    return {text, job.isQueued() ? Tone::Info : jobTone(job.state)};
}

QStringList submissionHeadings()
{
    return {RowTable::tr("Command"), RowTable::tr("State"),     RowTable::tr("Host"),   RowTable::tr("GPUs"),
            RowTable::tr("Time"),    RowTable::tr("Submitted"), RowTable::tr("GPU use")};
}

Row submissionRow(const Submission& runs)
{
    constexpr qsizetype longestCommand = 44;
    const Job& lead = leadOf(runs);
    QStringList hosts;
    std::ranges::transform(runs, std::back_inserter(hosts), &Job::host);
    hosts.removeDuplicates();
    const QString values = isSweep(runs) ? QString() : describeValues(lead.run.varied);
    QString command = (values + ' ' + describeCommand(lead.run)).simplified();
    command = command.size() > longestCommand ? command.left(longestCommand - 1) + "…" : command;
    Row row{lead.run.submission,
            {{command},
             stateCell(lead),
             {hosts.size() > 2 ? RowTable::tr("%1 hosts").arg(hosts.size()) : hosts.join(", ")},
             {lead.run.gpus.isEmpty() ? QString() : describeRunGpus(lead)},
             timeCell(lead),
             dateCell(runs.front().startedAt),
             {}}};
    if (isSweep(runs)) {
        const auto ended = std::ranges::count(runs, false, &Job::isRunning);
        const auto succeeded = std::ranges::count(runs, JobState::Succeeded, &Job::state);
        row.cells[1].text = (ended < std::ssize(runs) ? RowTable::tr("%1 of %2 ended").arg(ended)
                                                      : RowTable::tr("%1 of %2 succeeded").arg(succeeded))
                                .arg(runs.size());
        if (std::ranges::count(runs, runStateName(lead), runStateName) == std::ssize(runs)) {
            row.cells[1].text = countStates(runs);
        }
        row.cells[3] = row.cells[4] = {};
    }
    return row;
}

QStringList memberHeadings(const Submission& runs)
{
    const RunRecord& run = runs.front().run;
    return run.varied.keys() + (run.team.isEmpty() ? QStringList() : QStringList{RowTable::tr("Host")}) +
           QStringList{RowTable::tr("State"), RowTable::tr("Time"), RowTable::tr("GPU use"), RowTable::tr("Last line")};
}

Row memberRow(const Job& job)
{
    Row row{job.id};
    for (const QString& value :
         job.run.varied.values() + (job.run.team.isEmpty() ? QStringList() : QStringList{job.host})) {
        row.cells.push_back({value});
    }
    row.cells.insert(row.cells.end(), {stateCell(job), timeCell(job), {}, {job.lastLine.simplified()}});
    return row;
}

} // namespace rockyard
