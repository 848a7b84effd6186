#include "core/base/Platform.h"

#include <QFile>

#include <cstdlib>
#include <fcntl.h>
#include <sys/socket.h>

namespace rockyard {

Descriptor streamSocket(int family, Blocking blocking)
{
    return Descriptor(socket(family, SOCK_STREAM | SOCK_CLOEXEC | (blocking == Blocking::No ? SOCK_NONBLOCK : 0), 0));
}

std::optional<std::array<Descriptor, 2>> connectedSockets()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return std::nullopt;
    }
    return std::array{Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor acceptConnection(const Descriptor& listener)
{
    return Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
}

ssize_t sendBytes(int socket, const QByteArray& bytes, Blocking blocking)
{
    return send(socket, bytes.constData(), bytes.size(), MSG_NOSIGNAL | (blocking == Blocking::No ? MSG_DONTWAIT : 0));
}

std::optional<SocketOwner> loopbackPeerOwner(const sockaddr_in& peer, int port)
{
    const auto endOf = [](in_addr_t address, int number) {
        return QString::asprintf("%08X:%04X", address, number).toLatin1();
    };
    const QByteArray theirs = endOf(peer.sin_addr.s_addr, ntohs(peer.sin_port));
    const QByteArray ours = endOf(htonl(INADDR_LOOPBACK), port);
    for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
        QFile sockets(table);
        for (const QByteArray& line :
             sockets.open(QIODevice::ReadOnly) ? sockets.readAll().split('\n') : QByteArrayList()) {
            const QByteArrayList fields = line.contains(theirs) ? line.simplified().split(' ') : QByteArrayList();
            if (fields.size() > 9 && fields[1].endsWith(theirs) && fields[2].endsWith(ours)) {
                return SocketOwner{fields[7].toUInt(), fields[9] == "0"}; // A closed one has no inode.
            }
        }
    }
    return std::nullopt;
}

Descriptor uniqueFile(QByteArray& pattern)
{
    return Descriptor(mkostemp(pattern.data(), O_CLOEXEC));
}

timespec modificationTime(const struct stat& status)
{
    return status.st_mtim;
}

timespec statusChangeTime(const struct stat& status)
{
    return status.st_ctim;
}

Descriptor openPseudoTerminal(QByteArray& path)
{
    Descriptor master(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
    std::array<char, 128> name{};
    if (!master.isOpen() || unlockpt(master.get()) != 0 || ptsname_r(master.get(), name.data(), name.size()) != 0) {
        return {};
    }
    path = name.data();
    return master;
}

void closeOtherDescriptors(posix_spawn_file_actions_t& actions)
{
    posix_spawn_file_actions_addclosefrom_np(&actions, 3);
}

std::optional<QByteArray> thisBootId()
{
    QFile boot("/proc/sys/kernel/random/boot_id");
    return boot.open(QIODevice::ReadOnly) ? std::optional(boot.readAll().trimmed()) : std::nullopt;
}

} // namespace rockyard
