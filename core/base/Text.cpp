#include "core/base/Text.h"

#include <array>
#include <numeric>
#include <vector>

namespace rockyard {
namespace {

int editDistance(const QString& from, const QString& to)
{
    std::vector<int> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar character : from) {
        int diagonal = row[0]++;
        for (qsizetype column = 1; column <= to.size(); ++column) {
            const int replaced = diagonal + (character == to[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

QString formatBytes(qint64 bytes)
{
    constexpr std::array units{"B", "KB", "MB", "GB", "TB", "PB"};
    auto value = static_cast<double>(bytes);
    std::size_t unit = 0;
    while (value >= 1024 && unit + 1 < units.size()) {
        value /= 1024;
        ++unit;
    }
    return QString::number(value, 'f', value < 10 && unit > 0 ? 1 : 0) + ' ' + units.at(unit);
}

QString formatDuration(qint64 seconds)
{
    if (seconds < 60) {
        return QString("%1 s").arg(std::max<qint64>(seconds, 0));
    }
    if (seconds < 3600) {
        return QString("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    }
    return QString("%1 h %2 min").arg(seconds / 3600).arg(seconds % 3600 / 60);
}

QString suggestion(const QString& word, const QStringList& known)
{
    QString nearest;
    int best = std::max(3, static_cast<int>(word.size()) / 2);
    for (const QString& candidate : known) {
        if (const int distance = editDistance(word.left(100).toLower(), candidate.toLower()); distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    if (!nearest.isEmpty()) {
        return QString("Did you mean '%1'?").arg(nearest);
    }
    return known.isEmpty()
               ? "There are none to choose from."
               : QString("Choose from: %1%2.").arg(known.mid(0, 20).join(", "), known.size() > 20 ? ", …" : "");
}

Sections::Sections(const QByteArray& output)
{
    QString* part = nullptr;
    for (const QString& line : QString::fromUtf8(output).split('\n')) {
        if (line.startsWith("@@ ")) {
            part = &m_parts[line.mid(3)];
        } else if (part) {
            *part += line + '\n';
        }
    }
}

QString Sections::text(const QString& name) const
{
    const auto part = m_parts.find(name);
    return part == m_parts.end() ? QString() : part->second.trimmed();
}

QStringList Sections::lines(const QString& name) const
{
    return text(name).split('\n', Qt::SkipEmptyParts);
}

QStringList Sections::namesAfter(const QString& prefix) const
{
    QStringList names;
    for (const auto& [name, text] : m_parts) {
        if (name.startsWith(prefix)) {
            names << name.mid(prefix.size());
        }
    }
    return names;
}

Fields::Fields(const QString& text)
{
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
        m_values[line.section(' ', 0, 0)] = line.section(' ', 1).trimmed();
    }
}

QString Fields::text(const QString& key) const
{
    const auto value = m_values.find(key);
    return value == m_values.end() ? QString() : value->second;
}

} // namespace rockyard
