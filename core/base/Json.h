#pragma once

#include "core/base/Error.h"

#include <QDateTime>
#include <QMap>

#include <nlohmann/json.hpp>
#include <optional>

// NOLINTBEGIN(readability-identifier-naming): the library looks for these names.
template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(json& to, const QString& text) { to = text.toStdString(); }
    static void from_json(const json& from, QString& text)
    {
        text = from.is_null() ? QString() : QString::fromStdString(from.get<std::string>());
    }
};

template <>
struct nlohmann::adl_serializer<QDateTime> {
    static void to_json(json& to, const QDateTime& time)
    {
        to = time.isValid() ? json(time.toUTC().toString(Qt::ISODate)) : json();
    }
    static void from_json(const json& from, QDateTime& time)
    {
        time = QDateTime::fromString(from.get<QString>(), Qt::ISODate);
    }
};

template <>
struct nlohmann::adl_serializer<QMap<QString, QString>> {
    static void to_json(json& to, const QMap<QString, QString>& texts)
    {
        to = json::object();
        for (const auto& [key, text] : texts.asKeyValueRange()) {
            to[key.toStdString()] = text;
        }
    }
    static void from_json(const json& from, QMap<QString, QString>& texts)
    {
        for (const auto& item : from.items()) {
            texts[QString::fromStdString(item.key())] = item.value().get<QString>();
        }
    }
};

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& to, const std::optional<Value>& value) { to = value ? json(*value) : json(); }
    static void from_json(const json& from, std::optional<Value>& value) { value = from.get<Value>(); }
};

template <>
struct nlohmann::adl_serializer<rockyard::Error> {
    static void to_json(json& to, const rockyard::Error& error)
    {
        to = {{"summary", error.summary()}, {"advice", error.advice()}, {"detail", error.detail()}};
    }
};
// NOLINTEND(readability-identifier-naming)

/// States a struct's fields, for both directions. A key that is missing leaves its field's default.
#define ROCKYARD_JSON NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

/// The JSON that Rockyard itself writes.
namespace rockyard {

using Json = nlohmann::json;

inline QString jsonText(const Json& json, int indent = -1)
{
    return QString::fromStdString(json.dump(indent));
}

/// Without the null members of its objects, other than those in arrays. Null for what is no JSON, or is nested too
/// deeply.
Json parseJson(const QString& text);

/// Nothing if a field has the wrong type.
template <class Value>
std::optional<Value> fromJson(const Json& json)
{
    try {
        return json.is_null() ? std::nullopt : std::optional(json.get<Value>());
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

template <class Value>
Json orNull(const Value& value)
{
    return value == Value() ? Json() : Json(value);
}

/// With null for what is empty or zero under any of `keys`, at any depth. With none named, under every key.
inline Json withNulls(Json json, const std::vector<std::string>& keys = {}) // NOLINT(misc-no-recursion)
{
    for (const auto& item : json.items()) {
        Json& value = item.value();
        const bool isNamed = keys.empty() || std::ranges::count(keys, item.key()) > 0;
        if (value.is_structured()) {
            value = withNulls(std::move(value), isNamed ? std::vector<std::string>() : keys);
        } else if (isNamed && ((value.is_string() && value.get<QString>().isEmpty()) || value == 0)) {
            value = nullptr;
        }
    }
    return json;
}

template <class Range, class Convert>
Json toJsonArray(const Range& items, Convert convert)
{
    Json array = Json::array();
    std::ranges::transform(items, std::back_inserter(array), convert);
    return array;
}

} // namespace rockyard
