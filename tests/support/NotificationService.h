#pragma once

#include <QDBusConnection>

namespace rockyard {

/// Stands where the desktop's notification service would, on the session's real bus.
class NotificationService : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")
public:
    NotificationService()
    {
        QDBusConnection bus = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "notifications");
        bus.registerObject("/org/freedesktop/Notifications", this, QDBusConnection::ExportAllSlots);
        bus.registerService("org.freedesktop.Notifications");
    }
    ~NotificationService() override { QDBusConnection::disconnectFromBus("notifications"); }
    Q_DISABLE_COPY_MOVE(NotificationService)

    QStringList shown;

public Q_SLOTS:
    // NOLINTNEXTLINE(readability-identifier-naming)
    uint Notify(const QString& /*app*/, uint /*replaces*/, const QString& /*icon*/, const QString& title,
                const QString& text, const QStringList& /*actions*/, const QVariantMap& /*hints*/, int /*timeout*/)
    {
        shown << title + ": " + text;
        return shown.size();
    }
};

} // namespace rockyard
