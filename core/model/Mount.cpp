#include "core/model/Mount.h"

#include <QRegularExpression>

namespace rockyard {

QString Mount::toText() const
{
    return source + (target.isEmpty() ? QString() : ':' + target) + (readOnly ? ":ro" : "");
}

Mount parseMount(const QString& text)
{
    static const QRegularExpression form(R"(\A(.*?)(?::([/~].*?))?(?::(ro|rw))?\z)",
                                         QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch parts = form.match(text);
    return {parts.captured(1), parts.captured(2), parts.captured(3) == "ro"};
}

bool isWithin(const QString& path, const QString& folder)
{
    return (path + '/').startsWith(folder + '/');
}

} // namespace rockyard
