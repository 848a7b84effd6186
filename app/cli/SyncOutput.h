#pragma once

#include "app/cli/Syntax.h"
#include "core/files/LiveSync.h"

#include <thread>

namespace rockyard::cli {

/// Runs `work` without the user's agreement to a large sync, and again with it if that is needed and given.
void askingAboutLargeSync(const Context& context, const std::function<void(bool agrees)>& work);

/// Lines for a person, of which some may be many.
QStringList describeSync(const SyncResult& files);

/// Keeps the copy of `folder` up to date behind a shell, and tells only of trouble. Does nothing for an empty one.
std::jthread syncBehindShell(const Context& context, const QString& host, const QString& folder);

} // namespace rockyard::cli
