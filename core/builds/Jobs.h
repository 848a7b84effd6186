#pragma once

#include "core/hosts/Services.h"
#include "core/model/Job.h"

#include <functional>

namespace rockyard {

/// The jobs in the user's folder on one host, whichever computer started them. Updates the database.
std::vector<Job> readJobs(Services& services, const QString& hostName, const std::stop_token& stop);

struct JobListing {
    std::vector<Job> jobs;       ///< Newest first. Those of a host that didn't answer are as last seen.
    std::vector<Error> problems; ///< One for each such host.
};
JobListing listJobs(Services& services, const std::stop_token& stop);

/// As last seen. A job that this computer hasn't seen is looked for on every host.
Job findJob(Services& services, const QString& id, const std::stop_token& stop);
/// Asks the job's host.
Job refreshJob(Services& services, const Job& job, const std::stop_token& stop);

using LogSink = std::function<void(const QByteArray&)>;
/// Delivers the raw log as it is now, from byte `offset` on.
void readLog(Services& services, const Job& job, qint64 offset, const LogSink& sink, const std::stop_token& stop);

void saveLogAs(Services& services, const Job& job, const QString& path, const std::stop_token& stop);

/// Delivers the log from `offset` on until the job ends, and returns the ended job. When the connection drops, it
/// tells `linkChanged` why, keeps trying, tells it nothing once back, and resumes at the very next byte.
Job followJob(Services& services, Job job, qint64 offset, const LogSink& sink,
              const std::function<void(const std::optional<Error>&)>& linkChanged, const std::stop_token& stop);

/// Returns once the job has stopped. A job that had already ended is left as it is.
Job cancelJob(Services& services, const Job& job, const std::stop_token& stop);

} // namespace rockyard
