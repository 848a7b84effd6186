#pragma once

#include <QRegularExpression>
#include <QStringList>

namespace rockyard {

/// A value in YAML text, and where it stands there.
struct YamlPart {
    enum class Kind { Nothing, Text, List, Map };

    Kind kind = Kind::Nothing;
    QString text;
    QStringList path; ///< The keys that lead to it. An item of a list has an empty one.
    QList<YamlPart> parts;
    bool isPlain = false; ///< Text without quotes.

    QString anchor;
    QString alias;       ///< The parts of an alias have no places.
    QChar opener;        ///< Its first character, which tells its style.
    qsizetype entry = 0; ///< Where its key or its dash starts.
    qsizetype slot = 0;  ///< After the colon or the dash.
    qsizetype begin = 0; ///< After any anchor and tag.
    qsizetype end = 0;

    QString key() const { return path.value(path.size() - 1); }
    /// Nothing if it is missing.
    const YamlPart& operator[](const QString& key) const;
    bool isSet() const { return kind != Kind::Nothing; }
    bool isFlow() const { return opener == '[' || opener == '{'; }
    bool isBlockText() const { return opener == '|' || opener == '>'; }
    /// Compares what they say, not how or where.
    bool operator==(const YamlPart& other) const;
};

/// `text` must be valid Unicode that YamlValue::parse takes, with line feeds as its line ends.
YamlPart outlineYaml(const QString& text);

/// What `pattern` matches right at `position`.
QString matchAt(const QRegularExpression& pattern, const QString& text, qsizetype position);
qsizetype endOfLine(const QString& text, qsizetype position);

} // namespace rockyard
