#include "core/base/Text.h"

#include "core/base/Translation.h"

#include <QCryptographicHash>
#include <QUuid>

#include <array>
#include <vector>

namespace rockyard {
namespace {

// Two swapped letters count as one slip.
int editDistance(const QString& from, const QString& to)
{
    std::vector distance(from.size() + 1, std::vector<int>(to.size() + 1));
    for (int row = 0; row <= from.size(); ++row) {
        for (int column = 0; column <= to.size(); ++column) {
            int& best = distance[row][column];
            if (row == 0 || column == 0) {
                best = row + column;
                continue;
            }
            best = std::min({distance[row - 1][column] + 1, distance[row][column - 1] + 1,
                             distance[row - 1][column - 1] + (from[row - 1] == to[column - 1] ? 0 : 1)});
            if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1]) {
                best = std::min(best, distance[row - 2][column - 2] + 1);
            }
        }
    }
    return distance.back().back();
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

bool naturallyBefore(QStringView first, QStringView second)
{
    const auto takePart = [](QStringView& text) {
        qsizetype length = 0;
        quint64 number = 0;
        for (; length < text.size() && text[length].isDigit(); ++length) {
            number = number * 10 + text[length].digitValue();
        }
        const QChar letter = length > 0 ? QChar('0') : text[0].toLower();
        text = text.sliced(std::max<qsizetype>(length, 1));
        return std::pair(letter, number);
    };
    while (!first.isEmpty() && !second.isEmpty()) {
        const auto left = takePart(first);
        if (const auto right = takePart(second); left != right) {
            return left < right;
        }
    }
    return !second.isEmpty();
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
        return tr("Did you mean '%1'?").arg(nearest);
    }
    return known.isEmpty() ? tr("There are none to choose from.")
                           : tr("Choose from: %1%2.").arg(known.mid(0, 20).join(", "), known.size() > 20 ? ", …" : "");
}

QString shortHash(const QString& text)
{
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(24);
}

QString replaceMatches(const QString& text, const QRegularExpression& pattern,
                       const std::function<QString(const QRegularExpressionMatch&)>& replacement)
{
    QString replaced;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        replaced += text.mid(copied, match.capturedStart() - copied) + replacement(match);
        copied = match.capturedEnd();
    }
    return replaced + text.mid(copied);
}

Sections::Sections(const QByteArray& output)
{
    QString* part = nullptr;
    const QString text = QString::fromUtf8(output);
    for (const QStringView line : text.tokenize(u'\n')) {
        if (line.startsWith(u"@@ ")) {
            part = &m_parts[line.mid(3).toString()];
        } else if (part) {
            part->append(line).append('\n');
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
        const qsizetype space = line.indexOf(' ');
        m_values[line.left(space)] = space < 0 ? QString() : line.mid(space + 1).trimmed();
    }
}

QString randomToken()
{
    return QUuid::createUuid().toString(QUuid::Id128);
}

} // namespace rockyard
