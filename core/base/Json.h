#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMap>
#include <QStringList>

#include <vector>

namespace rockyard {

template <class Range, class Convert>
QJsonArray toJsonArray(const Range& items, Convert convert)
{
    QJsonArray array;
    for (const auto& item : items) {
        array.append(convert(item));
    }
    return array;
}

/// `convert` turns each object of `array` into an item.
template <class Convert>
auto fromJsonArray(const QJsonValue& array, Convert convert)
{
    std::vector<decltype(convert(QJsonObject()))> items;
    for (const auto& item : array.toArray()) {
        items.push_back(convert(item.toObject()));
    }
    return items;
}

inline QStringList jsonStrings(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

inline QJsonObject toJsonObject(const QMap<QString, QString>& texts)
{
    QJsonObject object;
    for (const auto& [key, text] : texts.asKeyValueRange()) {
        object[key] = text;
    }
    return object;
}

inline QMap<QString, QString> jsonTextMap(const QJsonValue& value)
{
    QMap<QString, QString> texts;
    const QJsonObject object = value.toObject();
    for (auto item = object.begin(); item != object.end(); ++item) {
        texts[item.key()] = item.value().toString();
    }
    return texts;
}

inline QJsonValue textOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

/// Empty unless `text` is a JSON object.
inline QJsonObject parseJsonObject(const QString& text)
{
    return QJsonDocument::fromJson(text.toUtf8()).object();
}

inline QString compactJson(const QJsonObject& object)
{
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

} // namespace rockyard
