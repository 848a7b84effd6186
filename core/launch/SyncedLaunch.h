#pragma once

#include "core/files/FolderSync.h"
#include "core/inventory/Services.h"
#include "core/model/LaunchRequest.h"

/// A launch whose work starts in the host's copy of a folder of this computer.
namespace rockyard {

/// With the whole path of the folder to sync, which is the image's own unless the options say. Unset if there is none.
LaunchOptions withSyncedFolder(const Folders& folders, LaunchOptions options, const ImageFacts& image);

SyncRequest syncRequestFor(const QString& host, const QString& folder);

/// Brings the copy up to date, if the request has a folder. Gives notes for the user.
QStringList syncBeforeLaunch(Services& services, const LaunchRequest& request, const std::stop_token& stop);

} // namespace rockyard
