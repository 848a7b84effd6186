#pragma once

#include <QStringList>

#include <map>
#include <optional>

namespace rockyard {

/// Lines of the form `PATH:TEXT`, as grep prints them for many files.
class FileLines {
public:
    explicit FileLines(const QStringList& lines);

    /// The lines of that file, joined. Empty for one that was not read.
    QString text(const QString& path) const;
    std::optional<qint64> number(const QString& path) const;
    /// The paths that start with `prefix` and end with `suffix`.
    QStringList paths(const QString& prefix, const QString& suffix = {}) const;

private:
    std::map<QString, QString> m_files;
};

} // namespace rockyard
