#pragma once

#include "core/base/Text.h"
#include "core/inventory/Services.h"
#include "core/model/Job.h"

namespace rockyard {

/// Ids sort by time, to the millisecond.
QString newJobId();
/// Makes the job's folder of `files`, and has its run.sh go on to its end with or without us.
Job startJob(Services& services, Job job, const TextMap& files, const std::stop_token& stop);

/// Its host has the true record, so a database that can't be written hides no job, and stops no work on it.
void rememberJob(const Services& services, const Job& job);

enum class JobScope {
    All,
    Running ///< Those that ran when they were last seen, without those that still wait far back in a queue.
};
/// The jobs in the user's folder on one host, whichever computer started them. Updates the database, and
/// deletes nothing from it.
std::vector<Job> readJobs(Services& services, const QString& hostName, const std::stop_token& stop,
                          JobScope scope = JobScope::All);

struct JobListing {
    std::vector<Job> jobs;       ///< Newest first. Those of a host that didn't answer are as last seen.
    std::vector<Error> problems; ///< One for each such host.
};
enum class JobDetail {
    Whole,
    Brief ///< As Database::briefJobs gives them.
};
/// Asks every host for the jobs that are new or may have changed.
JobListing listJobs(Services& services, const std::stop_token& stop, JobDetail detail = JobDetail::Whole);

/// As last seen. A job that this computer hasn't seen is looked for on every host.
Job findJob(Services& services, const QString& id, const std::stop_token& stop);
/// Asks the job's host. Here and in a listing, a failed job with a long log still lacks its diagnosis.
Job refreshJob(Services& services, const Job& job, const std::stop_token& stop);

/// The same for some of one host. One that it no longer has stays as it is.
std::vector<Job> refreshJobs(Services& services, std::vector<Job> jobs, const std::stop_token& stop);

/// Returns once the job has stopped. A job that had already ended is left as it is.
Job cancelJob(Services& services, const Job& job, const std::stop_token& stop);
/// Lets a job that waits in its host's queue go ahead.
Job startJobNow(Services& services, const Job& job, const std::stop_token& stop);
/// Deletes the folder and the log of a job that has ended, on its host and here. A build's image stays, and a run's
/// outputs go.
void removeJob(Services& services, const Job& job, const std::stop_token& stop);

} // namespace rockyard
