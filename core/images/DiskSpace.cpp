#include "core/images/DiskSpace.h"

#include "core/base/Scripts.h"
#include "core/images/Images.h"
#include "core/jobs/Jobs.h"

namespace rockyard {
namespace {

/// BuildKit keeps a deleted image's layers for as long as it has their records. It refuses those that a build uses.
void dropRecords(const HostSession& host, const DiskReport& report, const QList<int>& roots,
                 const std::stop_token& stop)
{
    static const QRegularExpression plain(R"(\A\w+\z)");
    constexpr qsizetype mostInPattern = 2000;
    const QStringList ids = report.store.recordsFreedBy(roots, report.space).filter(plain);
    // A record goes only after those on top of it, which may be in a later batch.
    for (qsizetype round = 0; round < ids.size(); round += mostInPattern) {
        for (qsizetype start = 0; start < ids.size(); start += mostInPattern) {
            host.askEngine(
                {"builder", "prune", "--all", "--force", "--filter", "id=" + ids.mid(start, mostInPattern).join('|')},
                tr("empty its build cache"), stop);
        }
    }
}

void deleteItem(Services& services, const HostSession& host, const Reclaimable& item, const std::stop_token& stop)
{
    const QString purpose = tr("remove %1").arg(item.name);
    const QString subject = item.id.section(':', 1);
    if (!item.containers.isEmpty()) {
        host.askEngine(QStringList{"rm", "--force"} + item.containers, purpose, stop);
    }
    if (!item.images.isEmpty()) {
        removeImages(host, item.images, stop);
    }
    if (item.kind == Reclaimable::Kind::Home) {
        host.askEngine({"volume", "rm", QString("rockyard-home-%1-%2").arg(host.facts.account.uid).arg(subject)},
                       purpose, stop);
    } else if (item.kind == Reclaimable::Kind::SyncedFolder || item.kind == Reclaimable::Kind::CutCopies) {
        host.connection->run({hostScript("images/remove-files"), {subject}}, stop, std::chrono::minutes(30))
            .require(tr("Not all of %1 could be deleted on %2.").arg(item.name, host.facts.hostName),
                     tr("Some files may belong to a container's root. Delete those from a root shell."));
    } else if (item.kind == Reclaimable::Kind::Job || item.kind == Reclaimable::Kind::Run) {
        removeJob(services, findJob(services, subject, stop), stop);
    }
}

} // namespace

DiskReport readDiskUse(Services& services, const QString& hostName, const std::stop_token& stop)
{
    return reportOnDisk(services, probeHostNow(services, hostName, stop), stop);
}

void deleteImages(Services& services, const QString& hostName, const QStringList& names, const std::stop_token& stop)
{
    const HostSession host = probeHostNow(services, hostName, stop);
    const DiskReport report = reportOnDisk(services, host, stop);
    QStringList images;
    QList<int> roots;
    for (const QString& name : names) {
        const auto item = std::ranges::find_if(report.items, [&name](const Reclaimable& each) {
            return each.kind == Reclaimable::Kind::Images && each.containers.isEmpty() &&
                   shortImageName(each.images[0]) == name;
        });
        if (item == report.items.end()) {
            throw Error(tr("%1 is in use on %2, or is gone, so nothing was deleted there.").arg(name, hostName),
                        tr("Remove its containers first, also stopped ones, and let its runs end."));
        }
        images << item->images;
        roots << item->roots;
    }
    removeImages(host, images, stop);
    dropRecords(host, report, roots, stop);
}

void requireDeletable(const DiskReport& report, const QString& hostName, const QStringList& ids)
{
    for (const QString& id : ids) {
        const auto item =
            std::ranges::find_if(report.items, [&id](const Reclaimable& each) { return each.isAmong({id}); });
        if (item == report.items.end()) {
            throw Error(tr("'%1' is not among what can be freed on %2, so nothing was deleted.").arg(id, hostName),
                        tr("It may be gone, or a container may use it. List them again."));
        }
        if (!item->usedBy.isEmpty()) {
            throw Error(tr("%1 on %2 uses %3, so nothing was deleted.").arg(item->usedBy, hostName, id),
                        tr("Remove that container first, or let that run end."));
        }
        // Among the user's own records, BuildKit spares those that a build is using. Nothing spares a stage's image.
        if (report.isBuilding && item->kind == Reclaimable::Kind::BuildCache &&
            (id != "own-cache" || !item->images.isEmpty())) {
            throw Error(tr("A build is running on %1, and may need its cache, so nothing was deleted.").arg(hostName),
                        tr("Wait for it to finish, or leave out the untagged images and the build cache."));
        }
    }
}

qint64 freeDiskSpace(Services& services, const QString& hostName, const QStringList& ids, const std::stop_token& stop,
                     const std::vector<Reclaimable>& shown)
{
    const HostSession host = probeHostNow(services, hostName, stop);
    const DiskReport report = reportOnDisk(services, host, stop);
    requireDeletable(report, hostName, ids);
    QStringList deleted;
    QStringList deletedImages;
    // Each by its name, since a prune would also take images that were pulled by digest.
    for (Reclaimable item : report.items) {
        const auto seen = std::ranges::find(shown, item.id, &Reclaimable::id);
        if (!item.isAmong(ids) || (seen != shown.end() && !item.containers.isEmpty() && seen->containers.isEmpty())) {
            continue;
        }
        item.images.removeIf([&](const QString& image) {
            return deletedImages.contains(image) || (seen != shown.end() && !seen->images.contains(image));
        });
        deleteItem(services, host, item, stop);
        deleted << item.id;
        deletedImages << item.images;
    }
    if (ids.contains("build-cache")) {
        host.askEngine({"builder", "prune", "--all", "--force"}, tr("empty its build cache"), stop);
    } else {
        dropRecords(host, report, report.rootsOf(deleted), stop);
    }
    return report.bytesFreedBy(deleted);
}

} // namespace rockyard
