#pragma once

#include <QStringList>

namespace rockyard {

inline constexpr const char* localHostName = "local";

/// An entry of the inventory. What is left empty comes from the user's ssh configuration.
struct Host {
    QString name;
    QString address; ///< A name, an IP address or an ssh alias.
    int port = 0;
    QString user;
    QString keyFile;
    QString engine; ///< docker or podman; empty for whichever works.
    QStringList tags;

    bool isLocal() const { return name == localHostName; }
    bool operator==(const Host&) const = default;
};

} // namespace rockyard
