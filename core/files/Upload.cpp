#include "core/base/Text.h"
#include "core/files/Download.h"
#include "core/files/FolderSync.h"

#include <QDir>

namespace rockyard {
namespace {

/// By the folder that holds them.
std::map<std::string, Paths> filesToUpload(const QStringList& paths, const std::stop_token& stop)
{
    std::map<std::string, Paths> files;
    QStringList names;
    for (const QString& path : paths) {
        const QFileInfo named(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
        const QFileInfo real(named.canonicalFilePath());
        if (!named.exists() || named.isRoot()) {
            throw Error(tr("There is no %1 on this computer.").arg(named.filePath()), tr("Check its path."));
        }
        if (real.fileName() != named.fileName()) {
            throw Error(tr("%1 is a link.").arg(named.filePath()),
                        tr("Upload its target, %1, instead.").arg(real.filePath()));
        }
        if (names.contains(named.fileName())) {
            throw Error(tr("Two of these are named %1.").arg(named.fileName()),
                        tr("Upload them to different folders."));
        }
        names << named.fileName();
        const std::string root = real.path().toStdString();
        std::ranges::move(listEverything(root, real.fileName().toStdString(), stop).paths,
                          std::back_inserter(files[root]));
    }
    return files;
}

} // namespace

Transfer upload(const QStringList& paths, const HostFolder& target, bool replaces, const FileProgress& progress,
                const std::stop_token& stop)
{
    std::map<std::string, Paths> sources = filesToUpload(paths, stop);
    qint64 total = 0;
    for (auto& [root, files] : sources) {
        std::ranges::sort(files);
        for (const std::string& file : files) {
            total += statLocal(joinPath(root, file)).size;
        }
    }
    SyncResult result;
    qint64 done = 0;
    for (const auto& [root, files] : sources) {
        SyncRecord none({});
        const SyncEnds ends{root,
                            target,
                            shortHash(paths.join('\n')),
                            "=rwx",
                            none,
                            [replaces](const std::string&) { return replaces; },
                            [&](qint64 bytes) { progress(done += bytes, total); }};
        sendPaths(ends, files, {}, result, stop);
    }
    if (!result.kept.empty() && replaces) {
        throw Error(
            tr("%1 can't be replaced on %2.").arg(QString::fromStdString(result.kept.front()), target.place.name()),
            tr("A folder or a link is in its way there, or it can't be read. Move that away."));
    }
    if (!result.kept.empty()) {
        throw wouldOverwrite(result.kept, tr("%1 on %2").arg(target.path, target.place.name()));
    }
    return {result.sent, result.skipped, target.path};
}

} // namespace rockyard
