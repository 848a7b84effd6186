#pragma once

#include "core/base/Text.h"
#include "core/model/Job.h"

namespace rockyard {

/// Its GPUs and their use, its exit status, and any diagnosis that takes no log.
void readRunStatus(Job& job, const Fields& status, const QStringList& events);

/// As stateName, and `queued` while it waits.
QString runStateName(const Job& job);
/// "Waiting for 2 free GPUs on gpu1, behind ana and ben".
QString describeRunWait(const Job& job);
/// "GPUs 0–1", or nothing.
QString describeRunGpus(const Job& job);
/// "trainer at 3f2a9c1d0b, with changes", or nothing.
QString describeCode(const Job& job);
/// Its warnings, and after them where it has left files outside its outputs.
QStringList notesOnRun(const Job& job);

} // namespace rockyard
