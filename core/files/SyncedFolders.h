#pragma once

#include "core/base/Files.h"

/// The folders of this computer that launches sync. A host knows them only by their ids, so that neither an image's
/// label nor a container's can make this computer send a folder that the user has not chosen.
namespace rockyard {

/// Its whole path, without links. Throws unless it is a folder.
QString requireLocalFolder(const QString& folder);

QString syncIdOf(const QString& folder);
/// Where a launch keeps its copy on a host.
QString syncedCopyOf(const QString& folder);

void rememberSyncedFolder(const Folders& folders, const QString& folder);
/// Empty for an id that is not of this computer.
QString findSyncedFolder(const Folders& folders, const QString& id);
QStringList listSyncedFolders(const Folders& folders);

} // namespace rockyard
