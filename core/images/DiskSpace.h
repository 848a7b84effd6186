#pragma once

#include "core/inventory/Services.h"

namespace rockyard {

/// Something on a host that can go without stopping anything.
struct Reclaimable {
    QString id; ///< An image's name, image:JOB_ID, job:ID, failure:ID, untagged or build-cache.
    QString remark;
    qint64 bytes = 0;       ///< At most: images share layers.
    bool isOwn = false;     ///< Made by this user's builds, and of no use to a colleague.
    QStringList images;     ///< As the engine is to be told them.
    QStringList containers; ///< They have those images, and go first.
};

struct DiskReport {
    QString folder; ///< Where the engine keeps its images.
    qint64 freeBytes = 0;
    std::vector<Reclaimable> items; ///< The user's own first, and then by size.
    bool isBuilding = false;        ///< For any user.
};

DiskReport readDiskUse(Services& services, const QString& hostName, const std::stop_token& stop);

/// Deletes those items and nothing else. If one of `ids` is not among them any more, it deletes none.
/// Given the list that the user was `shown`, it spares images and containers that have joined an item since.
DiskReport freeDiskSpace(Services& services, const QString& hostName, const QStringList& ids,
                         const std::stop_token& stop, const std::vector<Reclaimable>& shown = {});
/// By the names that listImages gives. If a container or a queued run has one of them, it deletes none.
void deleteImages(Services& services, const QString& hostName, const QStringList& names, const std::stop_token& stop);

} // namespace rockyard
