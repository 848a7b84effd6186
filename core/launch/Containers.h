#pragma once

#include "core/hosts/Probe.h"

#include <QDateTime>

namespace rockyard {

/// A lasting container that this user launched.
struct Container {
    QString host;
    QString name;
    QString image;
    bool running = false;
    QDateTime createdAt;
    QString settingsHash; ///< The same for two launches of one image with the same flags.
};

inline constexpr const char* containerImageLabel = "org.rockyard.image";
inline constexpr const char* containerSettingsLabel = "org.rockyard.settings";
/// The label, with its value, that marks a container as this user's.
QString ownerLabel(const Account& account);

std::vector<Container> listContainers(const HostSession& host, const std::stop_token& stop);
/// Throws an Error that suggests the nearest name.
Container findContainer(const HostSession& host, const QString& name, const std::stop_token& stop);

void startContainer(const HostSession& host, const Container& container, const std::stop_token& stop);
void stopContainer(const HostSession& host, const Container& container, const std::stop_token& stop);
void removeContainer(const HostSession& host, const Container& container, const std::stop_token& stop);

struct ShellRequest {
    QString container;
    bool asRoot = false;
    QStringList command; ///< Empty for the image's best shell.
    std::optional<TerminalSize> terminal;
};

/// Starts the container if it is stopped. Dropping the channel hangs the shell up; a lost connection doesn't.
Channel openShell(const HostSession& host, const ShellRequest& request, const std::stop_token& stop);

} // namespace rockyard
