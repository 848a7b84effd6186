#include "core/base/Text.h"
#include "core/files/Download.h"
#include "core/files/FolderSync.h"

#include <QDir>

namespace rockyard {

Transfer upload(const QStringList& paths, const HostFolder& target, bool replaces, const FileProgress& progress,
                const std::stop_token& stop)
{
    struct Source {
        std::string root;
        HostFolder target;
        Paths files;
    };
    std::vector<Source> sources;
    qint64 total = 0;
    for (const QString& path : paths) {
        const QFileInfo named(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
        const QFileInfo real(named.canonicalFilePath());
        if (!named.exists()) {
            throw Error(tr("There is no %1 on this computer.").arg(named.filePath()), tr("Check its path."));
        }
        Source& source =
            sources.emplace_back(Source{(real.isDir() ? real.filePath() : real.path()).toStdString(), target});
        source.target.path += real.isDir() ? '/' + named.fileName() : QString();
        source.files =
            listEverything(source.root, real.isDir() ? std::string() : real.fileName().toStdString(), stop).paths;
        std::ranges::sort(source.files);
        for (const std::string& file : source.files) {
            total += statLocal(source.root + '/' + file).size;
        }
    }
    Transfer transfer{.path = target.path};
    Paths kept;
    qint64 done = 0;
    const QString id = shortHash(paths.join('\n') + target.path);
    for (const auto& [root, folder, files] : sources) {
        SyncRecord none({});
        SyncResult result;
        const SyncEnds ends{root,
                            folder,
                            id,
                            "=rwx",
                            none,
                            [replaces](const std::string&) { return replaces; },
                            [&](qint64 bytes) { progress(done += bytes, total); }};
        folder.inspect({}, ends.mode, id, stop);
        sendPaths(ends, files, {}, result, stop);
        const std::string prefix = folder.path.mid(target.path.size() + 1).toStdString();
        for (const auto& [from, to] :
             {std::pair(&result.sent, &transfer.copied), {&result.skipped, &transfer.skipped}, {&result.kept, &kept}}) {
            std::ranges::transform(*from, std::back_inserter(*to),
                                   [&](const std::string& file) { return joinPath(prefix, file); });
        }
    }
    if (!kept.empty() && replaces) {
        throw Error(tr("%1 can't be replaced on %2.").arg(QString::fromStdString(kept.front()), target.place.name()),
                    tr("A folder or a link is in its way there, or it can't be read. Move that away."));
    }
    if (!kept.empty()) {
        throw wouldOverwrite(kept, tr("%1 on %2").arg(target.path, target.place.name()));
    }
    return transfer;
}

} // namespace rockyard
