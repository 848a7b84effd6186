#pragma once

#include "core/remote/Connection.h"
#include "core/remote/SshSession.h"
#include "core/remote/SshTunnel.h"

#include <atomic>
#include <thread>
#include <vector>

namespace rockyard {

/// One logged-in session. A thread of its own carries all its commands.
class SshConnection : public Connection {
public:
    /// Logs in on the calling thread.
    SshConnection(const SshSettings& settings, const KnownHosts& knownHosts,
                  const std::shared_ptr<Connection>& jumpHost, LoginDialogue& dialogue);
    bool isAlive() const override { return m_alive; }

protected:
    std::shared_ptr<Exchange> start(const Command& command) override;
    Link startTunnel(const QString& host, int port) override;

private:
    void serve(const std::stop_token& stop);
    template <class Item>
    std::vector<Item> take(std::vector<Item>& waiting);
    std::exception_ptr lossError() const { return std::make_exception_ptr(lostConnection(hostName())); }

    SshSession m_session;
    std::shared_ptr<Waker> m_waker = std::make_shared<Waker>();
    std::mutex m_mutex;
    std::vector<std::shared_ptr<Exchange>> m_newcomers;
    std::vector<SshTunnel::Request> m_newTunnels;
    std::atomic<bool> m_alive = true;
    std::jthread m_thread;
};

} // namespace rockyard
