#include "core/base/SecretService.h"

#include <QDBusArgument>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusMetaType>

namespace rockyard {

// QtKeychain can't tell, so this asks the Secret Service for items with the attributes that QtKeychain gives them.
bool isLockedInKeychain(const QString& service, const QString& name)
{
    using Attributes = QMap<QString, QString>;
    qDBusRegisterMetaType<Attributes>();
    QDBusMessage search = QDBusMessage::createMethodCall("org.freedesktop.secrets", "/org/freedesktop/secrets",
                                                         "org.freedesktop.Secret.Service", "SearchItems");
    search << QVariant::fromValue(Attributes{{"server", service}, {"user", name}});
    const QVariantList unlockedAndLocked = QDBusConnection::sessionBus().call(search, QDBus::Block, 2000).arguments();
    return unlockedAndLocked.size() == 2 && !qdbus_cast<QList<QDBusObjectPath>>(unlockedAndLocked[1]).isEmpty();
}

} // namespace rockyard
