#pragma once

#include "core/base/Task.h"
#include "core/launch/Ports.h"

namespace rockyard {

/// The window's tunnels. They stay open until their container is removed, or the window closes.
class PortBoard : public QObject {
    Q_OBJECT
public:
    PortBoard(Services& services, QObject* parent) : QObject(parent), m_services(services) {}

    /// Opens the tunnel unless it is open, and gives its address. Throws if this computer has no port left.
    QString open(const HostFacts& host, const Container& container, int port);
    void close(const Container& container);

Q_SIGNALS:
    void failed(const QString& host, const QString& container, const rockyard::Error& error);

private:
    struct Entry {
        QString url;
        Task serving;
    };

    Services& m_services;
    std::map<std::tuple<QString, QString, int>, Entry> m_tunnels;
};

} // namespace rockyard
