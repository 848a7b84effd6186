#pragma once

#include <QIODevice>
#include <QStringList>

#include <functional>

namespace rockyard {

/// Where Rockyard keeps its files on this computer.
struct Folders {
    QString data;   ///< The database.
    QString config; ///< The user's recipes, catalogue entries and failure rules.
    QString state;  ///< The app's own log.

    /// ROCKYARD_HOME for all three, or else the XDG folders.
    static Folders fromEnvironment();
};

/// Reads UTF-8, or UTF-16 with a byte order mark, with any line ends. Refuses files over 1 MB.
QString readTextFile(const QString& path);
/// The same, with its line ends as they are.
QString readExactText(const QString& path);
/// Replaces the file whole or not at all.
void writeFile(const QString& path, const QByteArray& content);
void writeFile(const QString& path, const std::function<void(QIODevice&)>& fill);
void ensureFolder(const QString& path);

/// Replaces a leading `~` with `home`.
QString expandHome(const QString& path, const QString& home);

/// The YAML files of `kind` (catalog, recipes, diagnoses): the built-in ones first, then the user's.
QStringList knowledgeFiles(const Folders& folders, const QString& kind);

} // namespace rockyard
