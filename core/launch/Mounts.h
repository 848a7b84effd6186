#pragma once

#include "core/model/LaunchPlan.h"
#include "core/remote/Connection.h"

namespace rockyard {

/// Gives each whole, tidy paths. Throws for a relative path, and for a target that is taken or that is the image's
/// system.
std::vector<Mount> resolveMounts(std::vector<Mount> mounts, const QString& home);

/// Makes the workspace if need be. Throws unless the user can write to it, and can read every other mount.
void checkMounts(Connection& connection, const LaunchPlan& plan, const std::stop_token& stop);

struct FolderListing {
    QString path;
    QStringList folders; ///< Sorted. No more than mostFoldersListed.
    bool writable = false;
};
inline constexpr int mostFoldersListed = 5000;

/// The folders in `path`, which may start with ~.
FolderListing listFolders(Connection& connection, const QString& path, const std::stop_token& stop);

} // namespace rockyard
