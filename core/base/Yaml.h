#pragma once

#include "core/base/Error.h"

#include <QRegularExpression>
#include <QStringList>

#include <memory>
#include <vector>

namespace YAML {
class Node;
}

namespace rockyard {

/// A value in a YAML file. Every mismatch throws an Error with the file and the line.
/// Scalars are always text, so 7.10 never becomes 7.1.
class YamlValue {
public:
    static YamlValue parse(const QString& text, const QString& origin);
    static YamlValue load(const QString& path);

    /// False for a missing key and for a key without a value.
    bool isSet() const;
    bool isMap() const;
    bool isScalar() const;
    int line() const { return m_line; }
    const QString& key() const { return m_key; }

    YamlValue operator[](const QString& key) const;
    /// Like operator[], and refuses a missing value. `example` is one that would do.
    YamlValue required(const QString& key, const QString& example) const;
    void allowKeys(const QStringList& known) const;
    void requireFormat(int newest) const;

    /// A missing value reads as empty or false.
    QString text() const;
    bool flag() const;
    QRegularExpression pattern() const;
    /// A single value counts as a list of one.
    std::vector<YamlValue> items() const;
    QStringList texts() const;
    std::vector<YamlValue> entries() const;

    Error error(const QString& problem, const QString& advice) const;

private:
    YamlValue(const YAML::Node& node, QString origin, QString key, int line);

    std::shared_ptr<const YAML::Node> m_node;
    QString m_origin;
    QString m_key;
    int m_line;
};

} // namespace rockyard
