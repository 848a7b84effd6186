#include "core/builds/Jobs.h"

#include "core/base/Json.h"
#include "core/base/LogFilter.h"
#include "core/base/Task.h"
#include "core/builds/Diagnoser.h"
#include "core/builds/JobScript.h"
#include "core/engines/Engine.h"
#include "core/hosts/Inventory.h"
#include "core/hosts/Probe.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

constexpr qint64 diagnosedLogBytes = 8'000'000;
constexpr qsizetype mostWarnings = 20;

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

// The image's lock adds the base and the packages to what was pinned.
void completeLock(Job& job, const QJsonObject& inImage)
{
    constexpr qsizetype mostNamed = 10;
    Lock made = job.lock;
    made.baseId = inImage["baseId"].toString();
    made.baseDigest = inImage["baseDigest"].toString();
    made.packages = jsonTextMap(inImage["packages"]);
    if (const QStringList changes = job.lock.packageChanges(made); !job.lock.packages.isEmpty() && !changes.isEmpty()) {
        job.warnings << QString("Some packages could not be made what the lock says: %1%2.")
                            .arg(changes.mid(0, mostNamed).join(", "),
                                 changes.size() > mostNamed ? QString(" and %1 more").arg(changes.size() - mostNamed)
                                                            : QString());
    }
    job.lock = made;
}

void applyStatus(Job& job, const Fields& status)
{
    if (const QJsonObject inImage = parseJsonObject(status.text("lock")); !inImage.isEmpty()) {
        completeLock(job, inImage);
    }
    job.state = stateOf(status);
    job.logBytes = status.number("logBytes");
    job.imageId = status.text("imageId");
    if (!job.isRunning()) {
        job.finishedAt =
            QDateTime::fromSecsSinceEpoch(status.number(status.has("finishedAt") ? "finishedAt" : "logChangedAt"));
    }
    if (!job.isRunning() && job.state != JobState::Succeeded) {
        job.image = job.imageId.isEmpty() ? QString() : job.ownTag();
    }
    int number = 0;
    for (CheckReport& check : job.checks) {
        const QString key = QString("check%1").arg(++number);
        check.state = job.isRunning() ? "pending" : "skipped";
        if (status.has(key)) {
            check.state = status.text(key);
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
    if (!job.imageId.isEmpty() && std::ranges::count(job.checks, "skipped", &CheckReport::state) > 0) {
        job.warnings << QString("Checks that need a GPU were skipped: none on %1 fits the image.").arg(job.host);
    }
}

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
        job.warnings << "More warnings are in the log.";
    }
}

void addDiagnosis(Services& services, Job& job, const QString& phase, const Diagnoser& diagnoser,
                  const std::stop_token& stop)
{
    if (job.state == JobState::Interrupted) {
        job.diagnosis = {"The build was interrupted: its host restarted, or its process was killed.",
                         "Build again. The finished steps are cached.",
                         {}};
    }
    if (job.state != JobState::Failed) {
        return;
    }
    if (const std::optional<Job> known = services.database.job(job.id); known && known->diagnosis) {
        job.diagnosis = known->diagnosis;
        return;
    }
    QByteArray logEnd;
    readLog(
        services, job, std::max<qint64>(job.logBytes - diagnosedLogBytes, 0),
        [&logEnd](const QByteArray& bytes) { logEnd += bytes; }, stop);
    job.diagnosis = diagnoser.explain(job, phase, logEnd);
}

/// With no ids, reads every job.
std::vector<Job> readJobFolders(Services& services, const QString& hostName, const QStringList& ids,
                                const std::stop_token& stop)
{
    const std::shared_ptr<Connection> connection = connectTo(services, hostName, stop);
    const CommandResult result = connection->run({hostScript({"jobs", "job-status"}), ids}, stop);
    if (result.status != 0) {
        throw Error(QString("Can't read the jobs on %1.").arg(hostName), "Try again.", result.complaint());
    }
    const Sections output(plainText(result.out).toUtf8());
    const Diagnoser diagnoser(services.folders);
    std::vector<Job> jobs;
    for (const QString& id : output.namesAfter("job ")) {
        Job job;
        try {
            job = Job::fromJson(parseJsonObject(output.text("job " + id)));
        } catch (const Error& error) {
            spdlog::warn("Skipping job {} on {}: {}", id.toStdString(), hostName.toStdString(), error.what());
            continue;
        }
        // Another computer may know the host by another name.
        job.host = connection->hostName();
        job.id = id;
        const Fields status(output.text("status " + id));
        applyStatus(job, status);
        addLogWarnings(job, output.lines("warnings " + id), diagnoser);
        addDiagnosis(services, job, status.text("phase"), diagnoser, stop);
        services.database.saveJob(job);
        jobs.push_back(std::move(job));
    }
    return jobs;
}

void streamLog(Services& services, const Job& job, const QStringList& arguments, const LogSink& sink,
               const std::stop_token& stop)
{
    const Channel channel =
        connectTo(services, job.host, stop)->open({hostScript({"jobs", "job-log"}), QStringList{job.id} + arguments});
    CommandResult result;
    for (;;) {
        const Output output = channel->read(stop);
        result.err += output.err;
        if (!output.out.isEmpty()) {
            sink(output.out);
        }
        if (output.status == 0) {
            return;
        }
        if (output.status) {
            throw Error(QString("Can't read the log of job %1 on %2.").arg(job.id, job.host),
                        "Its folder may have been deleted there.", result.complaint());
        }
    }
}

} // namespace

std::vector<Job> readJobs(Services& services, const QString& hostName, const std::stop_token& stop)
{
    // Listed first, so that a job which starts meanwhile isn't taken for one whose folder is gone.
    const std::vector<Job> known = services.database.jobs();
    std::vector<Job> found = readJobFolders(services, hostName, {}, stop);
    for (const Job& job : known) {
        if (job.host == hostName && std::ranges::count(found, job.id, &Job::id) == 0) {
            services.database.removeJob(job.id);
        }
    }
    return found;
}

JobListing listJobs(Services& services, const std::stop_token& stop)
{
    const auto problems = mapConcurrently(services.database.hosts(), [&](const Host& host) -> std::optional<Error> {
        try {
            readJobs(services, host.name, stop);
            return std::nullopt;
        } catch (const Error& problem) {
            return problem;
        }
    });
    JobListing listing{services.database.jobs()};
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
    throw Error(QString("No host that answered has a job '%1'.").arg(id), "'rockyard-cli job list' shows the ids.",
                unreached.join('\n'));
}

Job refreshJob(Services& services, const Job& job, const std::stop_token& stop)
{
    const std::vector<Job> found = readJobFolders(services, job.host, {job.id}, stop);
    if (found.empty()) {
        throw Error(QString("The folder of job %1 is no longer on %2.").arg(job.id, job.host),
                    "Build the recipe again.");
    }
    return found.front();
}

void readLog(Services& services, const Job& job, qint64 offset, const LogSink& sink, const std::stop_token& stop)
{
    streamLog(services, job, {QString::number(offset)}, sink, stop);
}

void saveLogAs(Services& services, const Job& job, const QString& path, const std::stop_token& stop)
{
    writeFile(path, [&](QIODevice& file) {
        readLog(services, job, 0, [&file](const QByteArray& bytes) { file.write(bytes); }, stop);
    });
}

Job followJob(Services& services, Job job, qint64 offset, const LogSink& sink,
              const std::function<void(const std::optional<Error>&)>& linkChanged, const std::stop_token& stop)
{
    const LogSink countingSink = [&](const QByteArray& bytes) {
        offset += bytes.size();
        sink(bytes);
    };
    const bool worthWaitingFor = job.isRunning();
    for (int failures = 0;;) {
        try {
            job = refreshJob(services, job, stop);
            if (std::exchange(failures, 0) > 0) {
                linkChanged(std::nullopt);
            }
            if (!job.isRunning()) {
                readLog(services, job, offset, countingSink, stop);
                return job;
            }
            streamLog(services, job, {QString::number(offset), "follow"}, countingSink, stop);
        } catch (const Unreachable& problem) {
            if (!worthWaitingFor) {
                throw;
            }
            if (++failures == 1) {
                linkChanged(problem);
            }
            sleepFor(std::chrono::milliseconds(250 << std::min(failures - 1, 5)), stop);
        }
    }
}

Job cancelJob(Services& services, const Job& job, const std::stop_token& stop)
{
    const HostSession host = openHost(services, job.host, stop);
    // A job can be stopped even if its engine has gone.
    const EngineFacts engine = host.facts.engine.value_or(EngineFacts{.command = {"false"}});
    const QStringList arguments{job.id, job.builder == builderName(Builder::Podman) ? "podman" : "docker",
                                checkContainerName(job.id)};
    const CommandResult result =
        host.connection->run({hostScript({"jobs", "job-cancel"}), arguments + engine.command}, stop);
    if (result.status != 0) {
        throw Error(QString("Job %1 on %2 did not stop.").arg(job.id, job.host),
                    "Check the host's load, and cancel again.", result.complaint());
    }
    return refreshJob(services, job, stop);
}

} // namespace rockyard
