#pragma once

#include "core/base/Files.h"
#include "core/files/FileFacts.h"
#include "core/remote/Connection.h"

#include <QLockFile>

/// A folder of this computer as it is now, for a job on a host. The host keeps a mirror of each folder, so only what
/// differs travels, and the copies share their unchanged files with it.
namespace rockyard {

inline constexpr const char* sourcesFolder = "~/.local/state/rockyard/sources";

struct FreezeRequest {
    QString root;
    QString purpose; ///< Each choice among a folder's files has a mirror of its own.
    Paths files;
    Paths emptyFolders;
    QString place;    ///< Of the copy, in sourcesFolder.
    QString onlyFile; ///< If the copy is to be just this file.
    bool agreesToSize = true;
};

struct FrozenCopy {
    QString hash;
    QStringList warnings;
};

FrozenCopy freezeOnHost(const Folders& folders, const std::shared_ptr<Connection>& connection, FreezeRequest request,
                        const std::stop_token& stop);

/// Its whole path. Throws for a missing folder, and for one that holds the user's home.
QString requireProject(const QString& folder);
/// Empty for a folder that is in no repository.
QString commitOfFolder(const QString& folder, const std::stop_token& stop);
/// Another job must not change a checkout or a mirror before this one has its copy.
std::unique_ptr<QLockFile> awaitTurn(const QString& path, const std::stop_token& stop);
/// The first few, and how many more there are.
QString nameSome(const Paths& paths);

} // namespace rockyard
