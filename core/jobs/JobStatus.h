#pragma once

#include "core/base/Text.h"
#include "core/model/Job.h"

namespace rockyard {

/// The job `id`, out of what jobs/status.sh prints. Its log's warnings are left out, and so is any diagnosis that
/// takes the log.
Job readJobStatus(const Sections& output, const QString& id, const QString& hostName);

/// Adds the diagnosis, and corrects the steps where the log knows better than the events did.
void applyDiagnosis(Job& job, const Diagnosis& diagnosis);

} // namespace rockyard
