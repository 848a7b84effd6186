#pragma once

#include "core/base/Descriptor.h"

#include <QByteArray>

#include <array>
#include <ctime>
#include <netinet/in.h>
#include <optional>
#include <spawn.h>
#include <sys/stat.h>

// What Linux or glibc does in a way of its own. No descriptor from here is inherited by a child. Failures set errno.
namespace rockyard {

enum class Blocking { Yes, No };

Descriptor streamSocket(int family, Blocking blocking);
std::optional<std::array<Descriptor, 2>> connectedSockets();
/// The new socket does not block.
Descriptor acceptConnection(const Descriptor& listener);
/// As send(), but a peer that has gone raises no SIGPIPE. With Blocking::No it does not wait on any socket.
ssize_t sendBytes(int socket, const QByteArray& bytes, Blocking blocking = Blocking::Yes);

struct SocketOwner {
    uid_t uid = 0;
    bool isClosed = false; ///< Such a socket shows as root's.
};
/// Of the socket at `peer` that is connected to this port on the loopback. Nothing if the kernel lists none.
std::optional<SocketOwner> loopbackPeerOwner(const sockaddr_in& peer, int port);

/// As mkstemp(), which fills in the XXXXXX at the end of `pattern`.
Descriptor uniqueFile(QByteArray& pattern);
timespec modificationTime(const struct stat& status);
timespec statusChangeTime(const struct stat& status);

/// Gives the master, which does not block, and sets `path` to the other end's.
Descriptor openPseudoTerminal(QByteArray& path);
/// The child gets only its three standard streams.
void closeOtherDescriptors(posix_spawn_file_actions_t& actions);

/// Differs between machines, and between boots. Nothing if it can't be read.
std::optional<QByteArray> thisBootId();

} // namespace rockyard
