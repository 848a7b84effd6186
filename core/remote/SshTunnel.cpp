#include "core/remote/SshTunnel.h"

#include "core/base/Platform.h"

#include <array>
#include <sys/socket.h>

namespace rockyard {

SshTunnel::SshTunnel(ssh_session session, Request request)
    : m_session(session), m_request(std::move(request)), m_channel(ssh_channel_new(session))
{
}

SshTunnel::~SshTunnel()
{
    ssh_channel_free(m_channel);
}

void SshTunnel::advance()
{
    if (!m_open) {
        const int result =
            ssh_channel_open_forward(m_channel, qUtf8Printable(m_request.host), m_request.port, "127.0.0.1", 0);
        if (result == SSH_ERROR) {
            const QByteArray reason = QByteArray(ssh_get_error(m_session)).split(')').constLast();
            sendBytes(m_request.ends.errors.get(), reason, Blocking::No);
            m_done = true;
        }
        m_open = result == SSH_OK;
    }
    if (m_open) {
        send();
        receive();
    }
}

void SshTunnel::send()
{
    std::array<char, 32'000> buffer;
    const int socket = m_request.ends.socket.get();
    while (!m_endSent && ssh_channel_window_size(m_channel) > 0) {
        const std::size_t room = std::min<std::size_t>(ssh_channel_window_size(m_channel), buffer.size());
        const ssize_t count = recv(socket, buffer.data(), room, MSG_DONTWAIT);
        if (count < 0 && errno == EAGAIN) {
            return;
        }
        if (count <= 0 || ssh_channel_write(m_channel, buffer.data(), count) != count) {
            ssh_channel_send_eof(m_channel);
            m_endSent = true;
        }
    }
    pollfd hangUp{socket, 0, 0};
    m_done = poll(&hangUp, 1, 0) > 0;
}

void SshTunnel::receive()
{
    std::array<char, 65536> buffer;
    for (;;) {
        if (m_undelivered.isEmpty()) {
            const int count = ssh_channel_read_nonblocking(m_channel, buffer.data(), buffer.size(), 0);
            if (count <= 0) {
                break;
            }
            m_undelivered.append(buffer.data(), count);
        }
        const ssize_t sent = sendBytes(m_request.ends.socket.get(), m_undelivered, Blocking::No);
        if (sent < 0) {
            m_done = m_done || errno != EAGAIN;
            return;
        }
        m_undelivered.remove(0, sent);
    }
    if (ssh_channel_is_eof(m_channel) != 0) {
        shutdown(m_request.ends.socket.get(), SHUT_WR);
    }
    m_done = m_done || ssh_channel_is_closed(m_channel) != 0;
}

pollfd SshTunnel::interest() const
{
    const bool reading = m_open && !m_endSent && ssh_channel_window_size(m_channel) > 0;
    return {m_open ? m_request.ends.socket.get() : -1,
            static_cast<short>((reading ? POLLIN : 0) | (m_undelivered.isEmpty() ? 0 : POLLOUT)), 0};
}

} // namespace rockyard
