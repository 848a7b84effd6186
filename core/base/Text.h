#pragma once

#include <QMap>
#include <QRegularExpression>
#include <QStringList>

#include <functional>
#include <map>

namespace rockyard {

using TextMap = QMap<QString, QString>;

/// 32 hexadecimal digits, for a name that nothing else has.
QString randomToken();

/// In binary units with the short names that GPU makers use: "192 GB".
QString formatBytes(qint64 bytes);
QString formatDuration(qint64 seconds);

/// The order in which people sort names: gpu2 before gpu10, whatever the letter case.
bool naturallyBefore(QStringView first, QStringView second);

/// "Did you mean 'x'?" when one of `known` is close to `word`, or else a sentence that lists them.
QString suggestion(const QString& word, const QStringList& known);

/// Enough of a SHA-256 to name things by their content.
QString shortHash(const QString& text);

/// Replaces in one pass, so that no replacement is searched again.
QString replaceMatches(const QString& text, const QRegularExpression& pattern,
                       const std::function<QString(const QRegularExpressionMatch&)>& replacement);

/// Output of a script that marks each of its parts with a line `@@ NAME`.
class Sections {
public:
    explicit Sections(const QByteArray& output);
    bool has(const QString& name) const { return m_parts.contains(name); }
    /// Trimmed, and empty for a missing part.
    QString text(const QString& name) const;
    QStringList lines(const QString& name) const;
    /// The names that start with `prefix`, without it.
    QStringList namesAfter(const QString& prefix) const;

private:
    std::map<QString, QString> m_parts;
};

/// Lines of the form `key value`.
class Fields {
public:
    explicit Fields(const QString& text);
    bool has(const QString& key) const { return m_values.contains(key); }
    QString text(const QString& key) const { return m_values.value(key); }
    qint64 number(const QString& key) const { return text(key).toLongLong(); }

private:
    TextMap m_values;
};

} // namespace rockyard
