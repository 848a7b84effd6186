#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringList>

/// What engines and registries print differs from version to version. Qt reads a missing or mistyped key as empty.
namespace rockyard {

inline QStringList jsonStrings(const QJsonValue& array)
{
    return array.toVariant().toStringList();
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
