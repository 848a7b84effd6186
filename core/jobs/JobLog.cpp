#include "core/jobs/JobLog.h"

#include "core/backends/Scheduler.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/JobKind.h"
#include "core/jobs/JobStatus.h"
#include "core/jobs/Jobs.h"

#include <QDir>

namespace rockyard {
namespace {

QString copyPath(const Services& services, const QString& jobId)
{
    return services.folders.state + "/build-logs/" + jobId + ".log";
}

void dropOldCopies(const QFileInfo& inUse)
{
    constexpr qint64 mostBytes = qint64{5} << 30;
    qint64 bytes = 0;
    for (const QFileInfo& copy : inUse.dir().entryInfoList({"*.log"}, QDir::Files, QDir::Time)) {
        bytes += copy == inUse ? 0 : copy.size();
        if (copy != inUse && bytes > mostBytes) {
            QFile::remove(copy.filePath());
        }
    }
}

CommandResult streamLog(Services& services, const Job& job, const QStringList& arguments, const LogSink& sink,
                        const std::stop_token& stop)
{
    const Channel channel = connectTo(services, job.host, stop)
                                ->open({schedulerOf(storedHost(services, job.host)).jobScript("jobs/log"),
                                        QStringList{job.id} + arguments});
    CommandResult result;
    for (auto nextBeat = Clock::now();;) {
        // The host ends a follower that has heard nothing for half a minute.
        if (Clock::now() >= nextBeat) {
            channel->write("\n");
            nextBeat = Clock::now() + std::chrono::seconds(5);
        }
        const Output output = channel->read(stop, nextBeat);
        result.err = (result.err + output.err).right(4000);
        if (!output.out.isEmpty()) {
            sink(output.out);
        }
        if (output.status) {
            result.status = *output.status;
            return result;
        }
    }
}

/// Calls `round` with the job as it is now, until that says it is done.
Job untilDone(Services& services, Job job, const std::function<bool(const Job&)>& round, const LinkWatcher& linkChanged,
              const std::stop_token& stop)
{
    bool worthWaitingFor = job.isRunning();
    for (int failures = 0;;) {
        try {
            job = refreshJob(services, job, stop);
            worthWaitingFor = true;
            if (std::exchange(failures, 0) > 0) {
                linkChanged(std::nullopt);
            }
            if (round(job)) {
                return job;
            }
        } catch (const Unreachable& problem) {
            if (!worthWaitingFor) {
                throw;
            }
            if (++failures == 1) {
                linkChanged(problem);
            }
            sleepFor(std::chrono::milliseconds(100 << std::min(failures - 1, 6)), stop);
        }
    }
}

Job diagnosed(Services& services, Job job, const LogFile& log, const std::stop_token& stop)
{
    if (job.awaitsDiagnosis()) {
        applyDiagnosis(job, std::invoke(kindOf(job).explain, Diagnoser(services.folders), job, log, stop));
        rememberJob(services, job);
    }
    return job;
}

} // namespace

void readLog(Services& services, const Job& job, qint64 offset, const LogSink& sink, const std::stop_token& stop)
{
    const CommandResult result = streamLog(services, job, {QString::number(offset)}, sink, stop);
    if (result.wasKilled()) {
        throw lostConnection(job.host);
    }
    result.require(tr("Can't read the log of job %1 on %2.").arg(job.id, job.host),
                   tr("Its folder may have been deleted there."));
}

Job followJob(Services& services, Job job, qint64 offset, const LogSink& sink, const LinkWatcher& linkChanged,
              const std::stop_token& stop)
{
    const LogSink countingSink = [&](const QByteArray& bytes) {
        offset += bytes.size();
        sink(bytes);
    };
    const auto round = [&](const Job& now) {
        if (!now.isRunning()) {
            readLog(services, now, offset, countingSink, stop);
        } else if (streamLog(services, now, {QString::number(offset), "follow"}, countingSink, stop).status != 0) {
            sleepFor(std::chrono::milliseconds(250), stop);
        }
        return !now.isRunning();
    };
    return untilDone(services, std::move(job), round, linkChanged, stop);
}

Job watchJob(Services& services, Job job, const std::function<void(const Job&)>& changed,
             const LinkWatcher& linkChanged, const std::stop_token& stop)
{
    const auto round = [&](const Job& now) {
        changed(now);
        sleepFor(std::chrono::milliseconds(now.isRunning() ? 700 : 0), stop);
        return !now.isRunning();
    };
    return untilDone(services, std::move(job), round, linkChanged, stop);
}

std::shared_ptr<LogFile> openLogCopy(const Services& services, const Job& job)
{
    const QString path = copyPath(services, job.id);
    dropOldCopies(QFileInfo(path));
    return std::make_shared<LogFile>(path, job);
}

Job followInto(Services& services, const Job& job, LogFile& log, const std::function<void()>& grew,
               const LinkWatcher& linkChanged, const std::stop_token& stop)
{
    log.load(grew, stop);
    const auto append = [&](const QByteArray& bytes) {
        log.append(bytes);
        grew();
    };
    const bool isWhole = !job.isRunning() && log.size() >= job.logBytes;
    return diagnosed(services, isWhole ? job : followJob(services, job, log.size(), append, linkChanged, stop), log,
                     stop);
}

std::shared_ptr<const LogFile> fetchLogEnd(Services& services, const Job& job, const std::stop_token& stop)
{
    constexpr qint64 endBytes = 200'000;
    const QString path = copyPath(services, job.id) + ".end";
    const auto end = std::make_shared<LogFile>(path, job);
    QFile::remove(path);
    const auto append = [&end, isFirst = true](const QByteArray& bytes) mutable {
        end->append(std::exchange(isFirst, false) ? bytes.mid(bytes.indexOf('\n') + 1) : bytes);
    };
    readLog(services, job, std::max<qint64>(job.logBytes - endBytes, 0), append, stop);
    return end;
}

Job withDiagnosis(Services& services, const Job& job, const std::stop_token& stop)
{
    if (!job.awaitsDiagnosis()) {
        return job;
    }
    const std::shared_ptr<LogFile> log = openLogCopy(services, job);
    log->load([] {}, stop);
    if (log->size() < job.logBytes) {
        readLog(services, job, log->size(), [&log](const QByteArray& bytes) { log->append(bytes); }, stop);
    }
    return diagnosed(services, job, *log, stop);
}

void dropLogCopy(const Services& services, const QString& jobId)
{
    QFile::remove(copyPath(services, jobId));
}

} // namespace rockyard
