#pragma once

#include "core/files/FolderSync.h"
#include "core/inventory/Services.h"

namespace rockyard {

struct SyncStatus {
    enum class State { Sending, Synced, Paused };

    State state = State::Sending;
    SyncResult files;             ///< What the last pass sent and deleted, and all that is kept and skipped.
    std::optional<Error> problem; ///< Why it is paused.
};

/// Syncs, and then follows each change until it is stopped. It waits out a lost connection, a full disk and a missing
/// folder. Only LargeSync ends it.
[[noreturn]] void keepInSync(Services& services, const SyncRequest& request,
                             const std::function<void(const SyncStatus&)>& report, const std::stop_token& stop);

enum class Winner { ThisComputer, Host };
/// Makes both sides of these kept files the winner's. That is the only way in which a sync writes to this computer.
void settleKeptFiles(Services& services, const SyncRequest& request, const Paths& paths, Winner winner,
                     const std::stop_token& stop);

} // namespace rockyard
