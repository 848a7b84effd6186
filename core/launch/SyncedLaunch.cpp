#include "core/launch/SyncedLaunch.h"

#include "core/files/SyncedFolders.h"
#include "core/inventory/Inventory.h"

namespace rockyard {

LaunchOptions withSyncedFolder(const Folders& folders, LaunchOptions options, const ImageFacts& image)
{
    const QString folder = options.sync.value_or(findSyncedFolder(folders, image.launch.sync));
    options.sync = folder.isEmpty() ? std::nullopt : std::optional(requireLocalFolder(folder));
    return options;
}

SyncRequest syncRequestFor(const QString& host, const QString& folder)
{
    return {folder, host, syncedCopyOf(folder)};
}

QStringList syncBeforeLaunch(Services& services, const LaunchRequest& request, const std::stop_token& stop)
{
    if (!request.options.sync) {
        return {};
    }
    SyncRequest sync = syncRequestFor(request.host, *request.options.sync);
    sync.agreesToSize = request.agreesToSync;
    const QStringList kept =
        shownPaths(FolderSync(services.folders, sync).run(connectTo(services, request.host, stop), {}, stop).kept);
    rememberSyncedFolder(services.folders, sync.folder);
    return kept.isEmpty() ? QStringList()
                          : QStringList{tr("These were changed on %1, and differ from yours: %2%3")
                                            .arg(request.host, kept.mid(0, 5).join(", "), kept.size() > 5 ? "…" : ".")};
}

} // namespace rockyard
