#include "core/files/SyncedFolders.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <QDir>
#include <QSysInfo>

namespace rockyard {
namespace {

QString wholeLocalPath(const QString& folder)
{
    const QFileInfo info(expandHome(folder, QDir::homePath()));
    return info.exists() ? info.canonicalFilePath() : QDir::cleanPath(info.absoluteFilePath());
}

QString notePath(const Folders& folders, const QString& id)
{
    return folders.data + "/synced-folders/" + shortHash(id);
}

} // namespace

QString requireLocalFolder(const QString& folder)
{
    const QString path = wholeLocalPath(folder);
    if (folder.isEmpty() || !QFileInfo(path).isDir()) {
        throw Error(tr("There is no folder %1 on this computer.").arg(path),
                    tr("Check its path, and that its disk is mounted. Nothing on the host has been deleted."));
    }
    return path;
}

QString syncIdOf(const QString& folder)
{
    return shortHash(QString::fromLatin1(QSysInfo::machineUniqueId()) + wholeLocalPath(folder));
}

QString syncedCopyOf(const QString& folder)
{
    static const QRegularExpression unfit("[^A-Za-z0-9_.-]+");
    return QString("~/rockyard/%1-%2")
        .arg(wholeLocalPath(folder).section('/', -1).replace(unfit, "-").left(60), syncIdOf(folder).left(6));
}

void rememberSyncedFolder(const Folders& folders, const QString& folder)
{
    if (const QString id = syncIdOf(folder); findSyncedFolder(folders, id).isEmpty()) {
        ensureFolder(QFileInfo(notePath(folders, id)).path());
        writeFile(notePath(folders, id), wholeLocalPath(folder).toUtf8());
    }
}

QString findSyncedFolder(const Folders& folders, const QString& id)
{
    return QFile::exists(notePath(folders, id)) ? readExactText(notePath(folders, id)) : QString();
}

QStringList listSyncedFolders(const Folders& folders)
{
    QStringList paths;
    for (const QFileInfo& note : QFileInfo(notePath(folders, {})).dir().entryInfoList(QDir::Files)) {
        paths << readExactText(note.filePath());
    }
    return paths;
}

} // namespace rockyard
