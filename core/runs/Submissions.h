#pragma once

#include "core/inventory/Services.h"

/// Runs that were asked for together: the combinations of a sweep, and the parts of a run on several hosts.
namespace rockyard {

/// Those that this computer knows, `job` among them, in the order of their start.
std::vector<Job> submissionOf(const Services& services, const Job& job);
/// The parts of its run, by rank. For a run on one host, just itself.
std::vector<Job> teamOf(const Services& services, const Job& job);

/// Asks the hosts of the others that still ran, and stops any whose partner has failed. A host that does not answer
/// stays as last seen.
void catchUpWithOthers(Services& services, const Job& job, const std::stop_token& stop);

/// The one to blame: a failure of its own comes before one that follows from another's, and then the earliest.
std::optional<Job> firstFailureOf(const std::vector<Job>& runs);

/// Interrupts those among `jobs` whose partner on another host has failed, without waiting for their end. A host that
/// does not answer is left for the next call.
void stopPartnersOfFailed(Services& services, const std::vector<Job>& jobs, const std::stop_token& stop);

/// Interrupts them, and returns once they have ended. They get secondsToSave for that.
void cancelRuns(Services& services, const std::vector<Job>& runs, const std::stop_token& stop);
/// The same, for all parts of one.
void cancelRun(Services& services, const Job& job, const std::stop_token& stop);

/// "3 succeeded, 1 running, 8 queued".
QString countStates(const std::vector<Job>& runs);

} // namespace rockyard
