#pragma once

#include "core/inventory/Services.h"
#include "core/logs/LogFile.h"

namespace rockyard {

using LogSink = std::function<void(const QByteArray&)>;
/// Gets the reason when the connection drops, and nothing once it is back.
using LinkWatcher = std::function<void(const std::optional<Error>&)>;

/// Delivers the raw log as it is now, from byte `offset` on.
void readLog(Services& services, const Job& job, qint64 offset, const LogSink& sink, const std::stop_token& stop);

/// Delivers the log from `offset` on until the job ends, and returns the ended job. When the connection drops, it
/// keeps trying, and resumes at the very next byte.
Job followJob(Services& services, Job job, qint64 offset, const LogSink& sink, const LinkWatcher& linkChanged,
              const std::stop_token& stop);
/// The same for the job's steps, without the log.
Job watchJob(Services& services, Job job, const std::function<void(const Job&)>& changed,
             const LinkWatcher& linkChanged, const std::stop_token& stop);

/// This computer's copy of the log, not loaded yet.
std::shared_ptr<LogFile> openLogCopy(const Services& services, const Job& job);
/// Brings the copy up to date until the job has ended, and returns it with its diagnosis. For a copy that is whole,
/// the host is not asked.
Job followInto(Services& services, const Job& job, LogFile& log, const std::function<void()>& grew,
               const LinkWatcher& linkChanged, const std::stop_token& stop);
/// The last lines of a long log, to show while the rest comes.
std::shared_ptr<const LogFile> fetchLogEnd(Services& services, const Job& job, const std::stop_token& stop);
/// Fetches all of a failed job's log, unless its diagnosis is known.
Job withDiagnosis(Services& services, const Job& job, const std::stop_token& stop);

void dropLogCopy(const Services& services, const QString& jobId);

} // namespace rockyard
