#pragma once

#include "core/images/DiskReport.h"

namespace rockyard {

DiskReport readDiskUse(Services& services, const QString& hostName, const std::stop_token& stop);

/// Throws unless each of `ids` is an item that can be deleted now.
void requireDeletable(const DiskReport& report, const QString& hostName, const QStringList& ids);

/// Deletes those items and nothing else, or none if one of them can't be. Given the list that the user was `shown`, it
/// spares images and containers that have joined an item since. Gives the bytes that the items held.
qint64 freeDiskSpace(Services& services, const QString& hostName, const QStringList& ids, const std::stop_token& stop,
                     const std::vector<Reclaimable>& shown = {});
/// By the names that listImages gives. If a container or a queued run has one of them, it deletes none.
void deleteImages(Services& services, const QString& hostName, const QStringList& names, const std::stop_token& stop);

} // namespace rockyard
