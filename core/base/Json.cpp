#include "core/base/Json.h"

namespace rockyard {
namespace {

/// False past the depth at which copying a value might overflow the stack.
bool dropNulls(Json& json, int depth, bool isInArray) // NOLINT(misc-no-recursion)
{
    constexpr int deepest = 32;
    for (auto member = json.begin(); member != json.end();) {
        if (member->is_structured() &&
            (depth == deepest || !dropNulls(*member, depth + 1, isInArray || json.is_array()))) {
            return false;
        }
        member = member->is_null() && json.is_object() && !isInArray ? json.erase(member) : std::next(member);
    }
    return true;
}

} // namespace

Json parseJson(const QString& text)
{
    Json json = Json::parse(text.toStdString(), nullptr, false);
    if (json.is_discarded() || (json.is_structured() && !dropNulls(json, 1, false))) {
        return {};
    }
    return json;
}

} // namespace rockyard
