#pragma once

#include "core/base/Descriptor.h"
#include "core/remote/PublicKey.h"

#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace rockyard {

/// The keys and certificates of the agent at `socketPath`. None if it doesn't answer.
std::vector<PublicKey> agentKeys(const QString& socketPath, const std::stop_token& stop);

std::vector<PublicKey> readAgentKeys(const QByteArray& answer);

/// Stands between libssh and the agent, and shows libssh one key at a time. By itself libssh would offer every key
/// whatever IdentitiesOnly says, and wait for a silent agent for ever.
class AgentRelay {
public:
    AgentRelay(QString socketPath, const std::stop_token& stop);

    /// The end that libssh talks to. The caller owns it.
    int takeSocket() { return m_clientEnd.release(); }
    /// `shown` is `held`, or a certificate for it.
    void offer(const PublicKey& shown, const PublicKey& held);

private:
    void serve(const std::stop_token& stop);
    QByteArray answer(const QByteArray& request, const std::stop_token& stop);

    QString m_socketPath;
    Descriptor m_clientEnd;
    Descriptor m_ownEnd;
    std::mutex m_mutex;
    PublicKey m_shown;
    PublicKey m_held;
    std::jthread m_thread;
    std::optional<std::stop_callback<std::function<void()>>> m_stopWithLogin;
};

} // namespace rockyard
