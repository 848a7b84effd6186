#include "core/runs/Submissions.h"

#include "core/backends/Scheduler.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/Jobs.h"
#include "core/launch/Containers.h"
#include "core/runs/RunStatus.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

bool hasFailed(const Job& job)
{
    return job.state == JobState::Failed || job.state == JobState::Interrupted;
}

void interruptOn(Services& services, const QString& host, const QStringList& ids, int patience, const QString& reason,
                 const std::stop_token& stop)
{
    const Command cancel{schedulerOf(storedHost(services, host)).jobScript("runs/cancel"),
                         QStringList{QString::number(patience), reason} + ids};
    connectTo(services, host, stop)
        ->run(cancel, stop, std::chrono::minutes(15))
        .require(tr("The run on %1 did not stop.").arg(host), tr("Check the host's load, and cancel again."));
}

} // namespace

std::vector<Job> submissionOf(const Services& services, const Job& job)
{
    std::vector<Job> runs = services.database.jobs();
    std::erase_if(runs, [&job](const Job& other) {
        return other.id == job.id || other.kind != runKind || other.run.submission != job.run.submission;
    });
    runs.push_back(job);
    std::ranges::sort(runs, {}, &Job::id);
    return runs;
}

std::vector<Job> teamOf(const Services& services, const Job& job)
{
    std::vector<Job> runs = job.run.team.isEmpty() ? std::vector{job} : submissionOf(services, job);
    std::erase_if(runs, [&job](const Job& other) { return other.run.team != job.run.team; });
    std::ranges::sort(runs, {}, [](const Job& part) { return part.run.rank; });
    return runs;
}

void catchUpWithOthers(Services& services, const Job& job, const std::stop_token& stop)
{
    std::vector<QString> hosts;
    for (const Job& other : submissionOf(services, job)) {
        if (other.id != job.id && other.isRunning() && std::ranges::count(hosts, other.host) == 0) {
            hosts.push_back(other.host);
        }
    }
    runConcurrently(hosts.size(), [&](std::size_t index) {
        try {
            readJobs(services, hosts[index], stop, JobScope::Running);
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what());
        }
    });
    stopPartnersOfFailed(services, teamOf(services, job), stop);
}

std::optional<Job> firstFailureOf(const std::vector<Job>& runs)
{
    const auto blame = [](const Job& job) {
        const qint64 ended = job.run.endedAt > 0 ? job.run.endedAt : job.finishedAt.toMSecsSinceEpoch();
        return std::tuple(!hasFailed(job), job.diagnosis && job.diagnosis->isSymptom, ended - job.run.clockLead);
    };
    const auto first = std::ranges::min_element(runs, {}, blame);
    return first != runs.end() && hasFailed(*first) ? std::optional(*first) : std::nullopt;
}

void stopPartnersOfFailed(Services& services, const std::vector<Job>& jobs, const std::stop_token& stop)
{
    std::map<QString, std::vector<Job>> teams;
    for (const Job& job : jobs) {
        if (!job.run.team.isEmpty() && !job.run.isOutOfSight) {
            teams[job.run.team].push_back(job);
        }
    }
    std::vector<std::pair<Job, QString>> doomed;
    for (const auto& [team, parts] : teams) {
        const std::optional<Job> failed = firstFailureOf(parts);
        for (const Job& part : parts) {
            if (failed && part.isRunning() && part.run.stoppedFor.isEmpty()) {
                doomed.emplace_back(part, failed->host);
            }
        }
    }
    runConcurrently(doomed.size(), [&](std::size_t index) {
        const auto& [part, reason] = doomed[index];
        try {
            interruptOn(services, part.host, {part.id}, 0, reason, stop);
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what());
        }
    });
}

void cancelRuns(Services& services, const std::vector<Job>& runs, const std::stop_token& stop)
{
    QMap<QString, QStringList> ids;
    for (const Job& job : runs) {
        if (job.isRunning()) {
            // The last first, so that none starts in the place of one that is cancelled.
            ids[job.host].prepend(job.id);
        }
    }
    const QStringList hosts = ids.keys();
    runConcurrently(hosts.size(), [&](std::size_t index) {
        const QString& host = hosts[static_cast<qsizetype>(index)];
        interruptOn(services, host, ids.value(host), secondsToSave + 15, {}, stop);
        readJobs(services, host, stop, JobScope::Running);
    });
}

void cancelRun(Services& services, const Job& job, const std::stop_token& stop)
{
    if (std::ssize(teamOf(services, job)) < job.run.teamSize) {
        listJobs(services, stop);
    }
    cancelRuns(services, teamOf(services, job), stop);
}

QString countStates(const std::vector<Job>& runs)
{
    QStringList counts;
    for (const QString state : {"succeeded", "failed", "interrupted", "cancelled", "running", "queued"}) {
        if (const auto count = std::ranges::count(runs, state, runStateName); count > 0) {
            counts << QString("%1 %2").arg(count).arg(state);
        }
    }
    return counts.join(", ");
}

} // namespace rockyard
