#pragma once

#include "core/base/Text.h"
#include "core/model/Job.h"

namespace rockyard {

/// Its image, checks and steps, and any diagnosis that takes no log.
void readBuildStatus(Job& job, const Fields& status, const QStringList& events);
void noteLostBuild(Job& job);

} // namespace rockyard
