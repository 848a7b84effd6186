#include "core/remote/Agent.h"

#include "core/base/LogFilter.h"
#include "core/base/Platform.h"
#include "core/remote/ChildProcess.h"
#include "core/remote/SshWire.h"

#include <QDeadlineTimer>

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace rockyard {
namespace {

constexpr char agentFailure = 5;
constexpr char agentListRequest = 11;
constexpr char agentListAnswer = 12;
constexpr char agentSignRequest = 13;

/// Empty if the peer closes or stays silent.
QByteArray receiveAgentMessage(int socket, QDeadlineTimer deadline, const std::stop_token& stop)
{
    const std::stop_callback hangUp(stop, [socket] { shutdown(socket, SHUT_RDWR); });
    QByteArray bytes;
    while (bytes.size() < 4 || bytes.size() < 4 + qsizetype{qFromBigEndian<quint32>(bytes.constData())}) {
        std::array<char, 4096> buffer{};
        pollfd readable{socket, POLLIN, 0};
        poll(&readable, 1, static_cast<int>(deadline.remainingTime()));
        const ssize_t count = recv(socket, buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN) || deadline.hasExpired() || bytes.size() > 1'000'000) {
            return {};
        }
        bytes.append(buffer.data(), std::max<ssize_t>(count, 0));
    }
    return bytes.mid(4);
}

bool sendAgentMessage(int socket, const QByteArray& message)
{
    const QByteArray framed = wireString(message);
    return sendBytes(socket, framed) == framed.size();
}

QByteArray askAgent(const QString& path, const QByteArray& request, std::chrono::seconds limit,
                    const std::stop_token& stop)
{
    sockaddr_un address{.sun_family = AF_UNIX};
    qstrncpy(address.sun_path, qUtf8Printable(path), sizeof address.sun_path);
    const Descriptor agent = streamSocket(AF_UNIX, Blocking::Yes);
    const timeval connectLimit{.tv_sec = 5};
    setsockopt(agent.get(), SOL_SOCKET, SO_SNDTIMEO, &connectLimit, sizeof connectLimit);
    const bool asked = !path.isEmpty() && agent.get() >= 0 &&
                       connect(agent.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
                       sendAgentMessage(agent.get(), request);
    return asked ? receiveAgentMessage(agent.get(), limit, stop) : QByteArray();
}

} // namespace

std::vector<PublicKey> agentKeys(const QString& socketPath, const std::stop_token& stop)
{
    return readAgentKeys(askAgent(socketPath, QByteArray(1, agentListRequest), std::chrono::seconds(5), stop));
}

std::vector<PublicKey> readAgentKeys(const QByteArray& answer)
{
    std::vector<PublicKey> keys;
    for (WireReader list(answer.startsWith(agentListAnswer) ? answer.mid(5) : QByteArray()); !list.rest().isEmpty();) {
        keys.push_back({list.string(), plainText(list.string())});
    }
    return keys;
}

AgentRelay::AgentRelay(QString socketPath, const std::stop_token& stop) : m_socketPath(std::move(socketPath))
{
    std::tie(m_clientEnd, m_ownEnd) = socketPair();
    m_thread = std::jthread([this](const std::stop_token& closing) { serve(closing); });
    m_stopWithLogin.emplace(stop, [this] { m_thread.request_stop(); });
}

void AgentRelay::offer(const PublicKey& shown, const PublicKey& held)
{
    const std::scoped_lock lock(m_mutex);
    m_shown = shown;
    m_held = held;
}

void AgentRelay::serve(const std::stop_token& stop)
{
    for (QByteArray request;
         !(request = receiveAgentMessage(m_ownEnd.get(), QDeadlineTimer::Forever, stop)).isEmpty();) {
        const QByteArray reply = answer(request, stop);
        sendAgentMessage(m_ownEnd.get(), reply.isEmpty() ? QByteArray(1, agentFailure) : reply);
    }
}

QByteArray AgentRelay::answer(const QByteArray& request, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    if (request.startsWith(agentListRequest)) {
        return agentListAnswer + wireNumber(1) + wireString(m_shown.blob) + wireString({});
    }
    WireReader fields(request.mid(1));
    fields.string();
    const QByteArray forwarded = agentSignRequest + wireString(m_held.blob) + fields.rest();
    lock.unlock();
    // The agent may be asking its owner for permission.
    return askAgent(m_socketPath, forwarded, std::chrono::seconds(60), stop);
}

} // namespace rockyard
