#include "core/base/Files.h"

#include "core/base/Error.h"

#include <QDir>
#include <QSaveFile>
#include <QStringDecoder>

namespace rockyard {
namespace {

constexpr qint64 maximumTextFileBytes = 1'000'000;

QString xdgFolder(const char* variable, const QString& fallback)
{
    const QString folder = qEnvironmentVariable(variable);
    return (folder.startsWith('/') ? folder : QDir::home().filePath(fallback)) + "/rockyard";
}

/// Qt 6.4 takes a short write, as on a disk that fills up, for a success, and commits the stump.
class WholeFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

protected:
    qint64 writeData(const char* data, qint64 size) override
    {
        for (qint64 done = 0; done < size;) {
            const qint64 written = QSaveFile::writeData(data + done, size - done);
            if (written <= 0) {
                return -1;
            }
            done += written;
        }
        return size;
    }
};

} // namespace

Folders Folders::fromEnvironment()
{
    if (const QString home = qEnvironmentVariable("ROCKYARD_HOME"); !home.isEmpty()) {
        const QString folder = QDir(home).absolutePath();
        return {folder, folder, folder};
    }
    return {xdgFolder("XDG_DATA_HOME", ".local/share"), xdgFolder("XDG_CONFIG_HOME", ".config"),
            xdgFolder("XDG_STATE_HOME", ".local/state")};
}

QString readTextFile(const QString& path)
{
    return readExactText(path).replace("\r\n", "\n").replace('\r', '\n');
}

QString readExactText(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(tr("Can't read %1: %2.").arg(path, file.errorString()), tr("Check the path and its permissions."));
    }
    const QByteArray bytes = file.read(maximumTextFileBytes + 1);
    if (bytes.size() > maximumTextFileBytes) {
        throw Error(tr("%1 is larger than the limit of 1 MB.").arg(path), tr("Check that it is the file you meant."));
    }
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null)) {
        throw Error(tr("%1 is not UTF-8 or UTF-16 text.").arg(path), tr("Save it as UTF-8 and try again."));
    }
    return text;
}

void writeFile(const QString& path, const QByteArray& content)
{
    writeFile(path, [&content](QIODevice& file) { file.write(content); });
}

void writeFile(const QString& path, const std::function<void(QIODevice&)>& fill)
{
    WholeFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        fill(file);
    }
    // Qt 6.4's commit() misses the failure of its own flush.
    if (!file.isOpen() || !file.flush() || !file.commit()) {
        throw Error(tr("Can't write %1: %2.").arg(path, file.errorString()),
                    tr("Check the folder's permissions and free space."));
    }
}

void ensureFolder(const QString& path)
{
    if (QFileInfo(path).isDir()) {
        return;
    }
    if (!QDir().mkpath(path)) {
        throw Error(tr("Can't create the folder %1.").arg(path),
                    tr("Check the permissions and free space of the folder above it."));
    }
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

QString expandHome(const QString& path, const QString& home)
{
    return path == "~" || path.startsWith("~/") ? home + path.mid(1) : path;
}

QStringList knowledgeFiles(const Folders& folders, const QString& kind)
{
    QStringList paths;
    for (const QDir& folder : {QDir(":/" + kind), QDir(folders.config + '/' + kind)}) {
        for (const QString& name : folder.entryList({"*.yaml", "*.yml"}, QDir::Files, QDir::Name)) {
            paths << folder.filePath(name);
        }
    }
    return paths;
}

} // namespace rockyard
