#pragma once

#include "core/bisect/Bisection.h"

namespace rockyard {

/// Takes the last trial from wherever it was left to its verdict, and calls `save` at each point that it could go on
/// from. Throws for what would stop any version, such as a full disk.
void runTrial(Services& services, Bisection& bisection, const std::function<void()>& save, const std::stop_token& stop);

/// Cancels its jobs if they still run, and deletes the images that it has made or pulled. Gives a warning for one that
/// something else has begun to use.
QStringList cleanUpTrial(Services& services, const QString& hostName, Trial& trial, const std::stop_token& stop);

} // namespace rockyard
