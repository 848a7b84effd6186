#include "core/jobs/Jobs.h"

#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/JobKind.h"
#include "core/jobs/JobLog.h"
#include "core/jobs/JobStatus.h"
#include "core/logs/Diagnoser.h"
#include "core/probe/Probe.h"

#include <QRandomGenerator>

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

// A listing does not wait for a longer log to be fetched.
constexpr qint64 diagnosedLogBytes = 8'000'000;
constexpr qsizetype mostWarnings = 20;

void addLogWarnings(Job& job, const QStringList& lines, const Diagnoser& diagnoser)
{
    QStringList warnings;
    for (const QString& line : lines) {
        if (diagnoser.isWorthReporting(line)) {
            warnings << line.mid(2).trimmed();
        }
    }
    job.warnings << warnings.mid(0, mostWarnings);
    if (warnings.size() > mostWarnings) {
        job.warnings << tr("More warnings are in the log.");
    }
}

void addDiagnosis(Services& services, Job& job, const std::stop_token& stop)
{
    if (const std::optional<Job> known = services.database.job(job.id);
        known && known->state == job.state && known->diagnosis) {
        applyDiagnosis(job, *known->diagnosis);
    } else if (job.logBytes <= diagnosedLogBytes) {
        job = withDiagnosis(services, job, stop);
    }
}

// Its folder may only be out of sight for now, as in a home that is not yet mounted. If it comes back with an outcome,
// that takes this state's place.
void noteMissingFolder(const Services& services, const QString& id)
{
    if (std::optional<Job> job = services.database.job(id); job && job->isRunning()) {
        job->state = JobState::Interrupted;
        job->finishedAt = QDateTime::currentDateTimeUtc();
        kindOf(*job).noteLoss(*job);
        job->diagnosis = {tr("The job's folder can't be found on %1.").arg(job->host),
                          tr("If your home there is not mounted, refresh once it is. Otherwise retry the job.")};
        rememberJob(services, *job);
    }
}

CommandResult askForStatus(Services& services, Connection& connection, const QStringList& ids,
                           const std::stop_token& stop)
{
    try {
        return connection.run({schedulerOf(storedHost(services, connection.hostName())).jobScript("jobs/status"), ids},
                              stop);
    } catch (const TimedOut& problem) {
        // A host that is busy with a job can be this slow, and the job goes on.
        throw Unreachable(problem.summary(), problem.advice(), problem.detail());
    }
}

void requireStarted(const CommandResult& result, const Host& host)
{
    constexpr int refusedByScheduler = 4;
    constexpr int homeIsClosed = 5;
    if (result.status == refusedByScheduler && schedulerOf(host).allocates()) {
        throw Error(tr("%1 on %2 refused the job.").arg(schedulerOf(host).name(), host.name),
                    tr("Check its partition, account, time, CPUs and memory."), result.complaint());
    }
    if (result.status == homeIsClosed && !host.jobFolder.isEmpty()) {
        throw Error(tr("The job could not be started on %1, since your home there can't be written to.").arg(host.name),
                    tr("Logs go to %1, but the list of your jobs is always in ~/.local/state/rockyard. Make that "
                       "folder writable, or replace it with a link to a writable one.")
                        .arg(host.jobFolder),
                    result.complaint());
    }
    result.require(tr("The job could not be started on %1.").arg(host.name),
                   tr("Check that %1 there is writable and has free space.")
                       .arg(host.jobFolder.isEmpty() ? tr("your home folder") : host.jobFolder));
}

struct JobFolders {
    QStringList ids; ///< Also of those that can't be read.
    std::vector<Job> jobs;
    QStringList unread;
};

/// `ids` are as jobs/status.sh takes them.
JobFolders readJobFolders(Services& services, const QString& hostName, const QStringList& ids,
                          const std::stop_token& stop)
{
    const std::shared_ptr<Connection> connection = connectTo(services, hostName, stop);
    const CommandResult result = askForStatus(services, *connection, ids, stop);
    if (result.wasKilled()) {
        throw lostConnection(hostName);
    }
    result.require(tr("Can't read the jobs on %1.").arg(hostName), tr("Try again."));
    const Sections output(plainText(result.out).toUtf8());
    static const QRegularExpression idForm(R"(\A\w[\w-]*\z)");
    std::optional<Diagnoser> diagnoser;
    JobFolders found{output.namesAfter("job ").filter(idForm)};
    for (const QString& id : found.ids) {
        Job job;
        try {
            job = readJobStatus(output, id, connection->hostName());
        } catch (const Error& error) {
            spdlog::warn("Skipping job {} on {}: {}", id.toStdString(), hostName.toStdString(), error.what());
            continue;
        }
        if (const QStringList warnings = output.lines("warnings " + id); !warnings.isEmpty()) {
            addLogWarnings(job, warnings, diagnoser ? *diagnoser : diagnoser.emplace(services.folders));
        }
        if (job.awaitsDiagnosis()) {
            addDiagnosis(services, job, stop);
        }
        found.jobs.push_back(std::move(job));
    }
    try {
        services.database.saveJobs(found.jobs);
    } catch (const Error& problem) {
        spdlog::warn("{}", problem.what());
    }
    found.ids << output.namesAfter("waits ");
    found.unread = output.namesAfter("unread ").filter(idForm);
    return found;
}

/// A long queue is read often, so all but its first jobs are read only once they have left it.
QStringList idsToPoll(const Services& services, const QString& hostName)
{
    constexpr int mostQueuedRead = 8;
    QStringList ids;
    int queued = 0;
    for (const Job& job : services.database.runningJobs(hostName)) {
        ids << (job.isQueued() && ++queued > mostQueuedRead ? '=' + job.id : job.id);
    }
    return ids;
}

/// Brings the database up to date with one host, without reading a job that can no longer change.
void catchUpWithHost(Services& services, const QString& hostName, const std::stop_token& stop)
{
    // This bounds the memory, and keeps each answer within its limits of size and time.
    constexpr qsizetype jobsAtOnce = 100;
    // Listed first, so that a job which starts meanwhile isn't taken for one whose folder is gone.
    const QStringList running = services.database.jobIds(hostName, true);
    const QStringList settledIds = services.database.settledJobIds(hostName);
    const QSet<QString> settled(settledIds.begin(), settledIds.end());
    // With none to leave out, a host that has few jobs is still asked only once.
    JobFolders first =
        readJobFolders(services, hostName, {settled.isEmpty() ? "+" + QString::number(jobsAtOnce) : "+0"}, stop);
    QStringList seen = first.ids;
    QStringList& open = first.unread;
    open.removeIf([&settled](const QString& id) { return settled.contains(id); });
    for (qsizetype start = 0; start < open.size(); start += jobsAtOnce) {
        seen << readJobFolders(services, hostName, open.mid(start, jobsAtOnce), stop).ids;
    }
    for (const QString& id : running) {
        if (!seen.contains(id)) {
            noteMissingFolder(services, id);
        }
    }
}

} // namespace

QString newJobId()
{
    return QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz") +
           QString::number(QRandomGenerator::global()->bounded(0x100, 0x1000), 16);
}

Job startJob(Services& services, Job job, const TextMap& files, const std::stop_token& stop)
{
    job.startedAt = QDateTime::currentDateTimeUtc();
    const Host host = storedHost(services, job.host);
    const JobKind kind = kindOf(job);
    // The lowest priority is the only one that every caller can reach.
    Command start{schedulerOf(host).jobScript("jobs/start"),
                  {job.id, host.jobFolder, QString::number(kind.keepsLog ? 0 : host.keepDays), kind.yields ? "39" : "0",
                   "job.json.new", job.toText()}};
    for (const auto& [name, content] : files.asKeyValueRange()) {
        start.arguments << name << content;
    }
    // The user may have thought it over for longer than the connection lasted.
    const std::shared_ptr<Connection> connection = connectTo(services, job.host, stop);
    try {
        // Deleting old logs can take a while.
        requireStarted(connection->run(start, stop, std::chrono::minutes(5)), host);
    } catch (const Unreachable& problem) {
        throw Unreachable(problem.summary(),
                          tr("Job %1 may have started. If so, it is listed once the host is back.").arg(job.id));
    }
    spdlog::info("Started job {} on {}", job.id.toStdString(), job.host.toStdString());
    rememberJob(services, job);
    return job;
}

void rememberJob(const Services& services, const Job& job)
{
    try {
        services.database.saveJob(job);
    } catch (const Error& problem) {
        spdlog::warn("{}", problem.what());
    }
}

std::vector<Job> readJobs(Services& services, const QString& hostName, const std::stop_token& stop, JobScope scope)
{
    // Listed first, so that a job which starts meanwhile isn't taken for one whose folder is gone.
    const QStringList known = services.database.jobIds(hostName, scope == JobScope::Running);
    JobFolders found = readJobFolders(services, hostName,
                                      scope == JobScope::All ? QStringList() : idsToPoll(services, hostName), stop);
    for (const QString& id : known) {
        if (!found.ids.contains(id)) {
            noteMissingFolder(services, id);
        }
    }
    return std::move(found.jobs);
}

JobListing listJobs(Services& services, const std::stop_token& stop, JobDetail detail)
{
    const auto problems = mapConcurrently(services.database.hosts(), [&](const Host& host) -> std::optional<Error> {
        try {
            catchUpWithHost(services, host.name, stop);
            return std::nullopt;
        } catch (const Error& problem) {
            return problem;
        }
    });
    JobListing listing{detail == JobDetail::Brief ? services.database.briefJobs() : services.database.jobs()};
    for (const std::optional<Error>& problem : problems) {
        if (problem) {
            listing.problems.push_back(*problem);
        }
    }
    return listing;
}

Job findJob(Services& services, const QString& id, const std::stop_token& stop)
{
    if (const std::optional<Job> known = services.database.job(id)) {
        return *known;
    }
    const JobListing listing = listJobs(services, stop);
    if (const auto job = std::ranges::find(listing.jobs, id, &Job::id); job != listing.jobs.end()) {
        return *job;
    }
    QStringList unreached;
    for (const Error& problem : listing.problems) {
        unreached << problem.summary();
    }
    throw Error(tr("No host that answered has a job '%1'.").arg(id), tr("'rockyard-cli job list' shows the ids."),
                unreached.join('\n'));
}

Job refreshJob(Services& services, const Job& job, const std::stop_token& stop)
{
    const JobFolders found = readJobFolders(services, job.host, {job.id}, stop);
    if (found.ids.empty()) {
        throw Error(tr("The folder of job %1 is no longer on %2.").arg(job.id, job.host), tr("Start it again."));
    }
    if (found.jobs.empty()) {
        throw Error(tr("The record of job %1 on %2 can't be read.").arg(job.id, job.host),
                    tr("It is damaged, or from a newer Rockyard. Update, or start it again."));
    }
    return found.jobs.front();
}

std::vector<Job> refreshJobs(Services& services, std::vector<Job> jobs, const std::stop_token& stop)
{
    QStringList ids;
    std::ranges::transform(jobs, std::back_inserter(ids), &Job::id);
    for (const Job& now : readJobFolders(services, jobs.front().host, ids, stop).jobs) {
        std::ranges::replace(jobs, now.id, now, &Job::id);
    }
    return jobs;
}

Job cancelJob(Services& services, const Job& job, const std::stop_token& stop)
{
    if (const auto interrupt = kindOf(job).interrupt) {
        interrupt(services, job, stop);
        return refreshJob(services, job, stop);
    }
    const HostSession host = probeHostNow(services, job.host, stop);
    // A job can be stopped even if its engine has gone.
    const EngineFacts engine = host.facts.engine.value_or(EngineFacts{.command = {"false"}});
    const QStringList arguments{job.id, kindOf(job).outlivesSignals ? "steps-first" : "", job.containerName()};
    const CommandResult result = host.connection->run(
        {schedulerOf(storedHost(services, job.host)).jobScript("jobs/cancel"), arguments + engine.command}, stop);
    result.require(tr("Job %1 on %2 did not stop.").arg(job.id, job.host),
                   tr("Check the host's load, and cancel again."));
    return refreshJob(services, job, stop);
}

Job startJobNow(Services& services, const Job& job, const std::stop_token& stop)
{
    if (schedulerOf(job).allocates() && job.isQueued()) {
        throw Error(tr("%1 decides when job %2 starts.").arg(schedulerOf(job).name(), job.id),
                    tr("Wait, or cancel it and ask for fewer resources."));
    }
    if (!kindOf(job).yields && job.isQueued()) {
        throw Error(tr("Job %1 is waiting for GPUs, and runs can't share a GPU.").arg(job.id),
                    tr("Wait, or cancel it and ask for fewer."));
    }
    connectTo(services, job.host, stop)->run({hostScript("jobs/start-now"), {job.id}}, stop);
    return refreshJob(services, job, stop);
}

void removeJob(Services& services, const Job& job, const std::stop_token& stop)
{
    constexpr int stillRunning = 3;
    const CommandResult result =
        connectTo(services, job.host, stop)
            ->run({schedulerOf(storedHost(services, job.host)).jobScript("jobs/remove"), {job.id}}, stop,
                  std::chrono::minutes(30));
    if (result.status == stillRunning) {
        throw Error(tr("Job %1 is still running.").arg(job.id), tr("Cancel it first, or wait for it to finish."));
    }
    result.require(tr("Can't delete the folder of job %1 on %2.").arg(job.id, job.host),
                   tr("Check its permissions there."));
    services.database.removeJob(job.id);
    dropLogCopy(services, job.id);
}

} // namespace rockyard
