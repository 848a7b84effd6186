#pragma once

#include "core/files/Shipment.h"
#include "core/files/SyncRecord.h"

namespace rockyard {

/// Paths within the folder.
struct SyncResult {
    Paths sent;
    Paths deleted;
    Paths kept;    ///< They differ on the host, and not by our doing.
    Paths skipped; ///< Ignored, unreadable, or links that lead outside.
};

/// The two folders of a sync, and what lies between them.
struct SyncEnds {
    std::string root;
    HostFolder folder;
    QString id;
    QString mode; ///< For the host's folder, if it has to be made.
    SyncRecord& record;
    /// True for a file that is to be replaced or deleted although someone has changed it.
    std::function<bool(const std::string&)> overrules;
    ByteCounter count;
};

/// A file or link to be there, or a missing one to be gone.
struct Wanted {
    std::string path;
    FileFacts local;
};

/// Compares these, which are in order, and ships the differences. Gives those that changed under it, for another round.
/// In the last round they count as skipped.
std::vector<Wanted> runSyncRound(const SyncEnds& ends, const std::vector<Wanted>& wanted, bool isLast,
                                 SyncResult& result, const std::stop_token& stop);

} // namespace rockyard
