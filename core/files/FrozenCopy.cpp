#include "core/files/FrozenCopy.h"

#include "core/base/Text.h"
#include "core/files/FolderSync.h"
#include "core/files/SyncedFolders.h"
#include "core/remote/LocalConnection.h"

#include <QDir>

namespace rockyard {

FrozenCopy freezeOnHost(const Folders& folders, const std::shared_ptr<Connection>& connection, FreezeRequest request,
                        const std::stop_token& stop)
{
    const QString& host = connection->hostName();
    // Hosts that share a home get one each, since each has its own record here.
    const QString id = shortHash(QStringList{syncIdOf(request.root), folders.state, host, request.purpose}.join('\n'));
    const QString mirror = sourcesFolder + ("/mirrors/" + id);
    const auto turn = awaitTurn(folders.state + "/syncs/build-" + id, stop);
    Paths& files = request.files;
    std::ranges::sort(files);
    files.erase(std::ranges::unique(files).begin(), files.end());
    FolderSync sync(folders, {request.root, host, mirror, request.agreesToSize});
    const SyncResult result = sync.run(connection,
                                       {.list = [&](const std::string&) { return FolderContent{files}; },
                                        .overrules = [](const std::string&) { return true; }},
                                       stop);
    const QString advice =
        tr("Check the free space in your home there. %1 is only a copy, which you may delete.").arg(mirror);
    if (!result.kept.empty()) {
        throw Error(tr("Something on %1 is in the way of %2.").arg(host, nameSome(result.kept)), advice);
    }
    FrozenCopy frozen{sync.contentHash()};
    if (!result.skipped.empty()) {
        frozen.warnings << tr("Some files of %1 are left out, since they can't be read, keep changing, or are links "
                              "that lead outside: %2.")
                               .arg(request.root, nameSome(result.skipped));
    }
    std::erase_if(files, [&](const std::string& path) {
        return std::ranges::binary_search(result.skipped, path) || !statLocal(sync.root() + '/' + path).isFileOrLink();
    });
    QStringList arguments{id, request.place, request.onlyFile};
    std::ranges::transform(request.emptyFolders, std::back_inserter(arguments), &QString::fromStdString);
    Place{connection}
        .run("freeze", arguments, files, stop)
        .require(tr("%1 could not make the job's copy of %2.").arg(host, request.root), advice);
    return frozen;
}

QString requireProject(const QString& folder)
{
    const QString root = QFileInfo(folder).canonicalFilePath();
    if (!QFileInfo(root).isDir()) {
        throw Error(tr("There is no folder %1 on this computer.").arg(folder),
                    tr("Check the path. A relative path starts at the folder of the recipe's file."));
    }
    if (root == "/" || (QDir(QDir::homePath()).canonicalPath() + '/').startsWith(root + '/')) {
        throw Error(
            tr("%1 contains your whole home folder, including your SSH keys, so no build or run sends it.").arg(folder),
            tr("Name the project's own folder."));
    }
    return root;
}

QString commitOfFolder(const QString& folder, const std::stop_token& stop)
{
    const CommandResult head = runLocally({"git", "-C", folder, "rev-parse", "-q", "--verify", "HEAD"}, stop);
    return head.status == 0 ? QString::fromLatin1(head.out.trimmed()) : QString();
}

std::unique_ptr<QLockFile> awaitTurn(const QString& path, const std::stop_token& stop)
{
    ensureFolder(QFileInfo(path).path());
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0);
    while (!lock->tryLock(100) && lock->error() == QLockFile::LockFailedError) {
        throwIfStopped(stop);
    }
    return lock;
}

QString nameSome(const Paths& paths)
{
    constexpr qsizetype most = 5;
    const QStringList names = shownPaths(paths);
    return names.mid(0, most).join(", ") +
           (names.size() > most ? tr(" and %1 more").arg(names.size() - most) : QString());
}

} // namespace rockyard
