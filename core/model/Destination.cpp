#include "core/model/Destination.h"

#include "core/base/Error.h"

#include <QRegularExpression>

namespace rockyard {

Host parseDestination(const QString& destination)
{
    static const QRegularExpression form(R"(\A(?:ssh://)?(?:(.*)@)?(?:\[(.*)\]|([^:]*)|(.*:.*:.*))(?::([^:]*))?\z)");
    const QRegularExpressionMatch parts = form.match(destination.trimmed());
    Host host;
    host.user = parts.captured(1);
    host.address = parts.captured(2) + parts.captured(3) + parts.captured(4);
    if (!parts.captured(5).isNull()) {
        host.port = parsePort(parts.captured(5));
    }
    return host;
}

QString formatDestination(const Host& host)
{
    QString text = host.address;
    if (host.port != 0) {
        text = (text.contains(':') ? '[' + text + ']' : text) + ':' + QString::number(host.port);
    }
    return host.user.isEmpty() ? text : host.user + '@' + text;
}

int parsePort(const QString& text)
{
    const int port = text.toInt();
    if (port < 1 || port > 65535) {
        throw Error(tr("'%1' is not a port.").arg(text), tr("Give a number from 1 to 65535."));
    }
    return port;
}

QString nameForAddress(const QString& address)
{
    static const QRegularExpression numeric(R"(^[\d.]+$|:)");
    static const QRegularExpression unfit(R"([^\w.]+)", QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = address.contains(numeric) ? address : address.section('.', 0, 0);
    return stem.split(unfit, Qt::SkipEmptyParts).join('-');
}

} // namespace rockyard
