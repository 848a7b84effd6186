#pragma once

#include "core/remote/Connection.h"
#include "core/remote/SshSession.h"
#include "core/store/Secrets.h"

#include <atomic>
#include <thread>
#include <vector>

namespace rockyard {

/// One logged-in session. A thread of its own carries all its commands.
class SshConnection : public Connection {
public:
    /// Logs in on the calling thread.
    SshConnection(const SshSettings& settings, Secrets& secrets, const std::stop_token& stop);
    bool isAlive() const override { return m_alive; }

protected:
    std::shared_ptr<Exchange> start(const Command& command) override;

private:
    void serve(const std::stop_token& stop);
    std::vector<std::shared_ptr<Exchange>> takeNewcomers();
    std::exception_ptr lossError() const;

    SshSession m_session;
    std::shared_ptr<Waker> m_waker = std::make_shared<Waker>();
    std::mutex m_mutex;
    std::vector<std::shared_ptr<Exchange>> m_newcomers;
    std::atomic<bool> m_alive = true;
    std::jthread m_thread;
};

} // namespace rockyard
