#include "core/base/Notification.h"

#include <QDBusConnection>
#include <QDBusMessage>

namespace rockyard {

void notifyDesktop(const QString& title, const QString& text)
{
    constexpr int usualTimeout = -1;
    const QString service = "org.freedesktop.Notifications";
    QDBusMessage call = QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    // The service reads tags in the text, though not in the title.
    call << "Rockyard" << 0U << QString() << title << text.toHtmlEscaped().replace("&quot;", "\"") << QStringList()
         << QVariantMap() << usualTimeout;
    QDBusConnection::sessionBus().send(call);
}

} // namespace rockyard
