#include "core/probe/FileLines.h"

namespace rockyard {

FileLines::FileLines(const QStringList& lines)
{
    for (const QString& line : lines) {
        // A PCI address in a folder's name has colons of its own.
        const qsizetype folder = line.startsWith("bus/pci/") ? line.indexOf("/uevent") : 0;
        if (const qsizetype colon = line.indexOf(':', folder); colon > 0) {
            m_files[line.left(colon)] += line.mid(colon + 1) + '\n';
        }
    }
}

QString FileLines::text(const QString& path) const
{
    const auto file = m_files.find(path);
    return file == m_files.end() ? QString() : file->second.trimmed();
}

std::optional<qint64> FileLines::number(const QString& path) const
{
    bool isNumber = false;
    const qint64 value = text(path).toLongLong(&isNumber);
    return isNumber ? std::optional(value) : std::nullopt;
}

QStringList FileLines::paths(const QString& prefix, const QString& suffix) const
{
    QStringList found;
    for (auto file = m_files.lower_bound(prefix); file != m_files.end() && file->first.startsWith(prefix); ++file) {
        if (file->first.endsWith(suffix)) {
            found << file->first;
        }
    }
    return found;
}

} // namespace rockyard
