#pragma once

#include "core/model/Host.h"
#include "core/remote/Connection.h"
#include "core/remote/LoginDialogue.h"
#include "core/remote/SshSettings.h"

#include <atomic>
#include <map>

namespace rockyard {

/// Keeps one connection to each host, and to each jump host.
class Connections {
public:
    Connections(Secrets& secrets, std::shared_ptr<Connection> thisComputer);

    /// Logs in unless a live connection was made with the same settings. Without a prompter it asks nothing, and
    /// throws Unanswered instead.
    std::shared_ptr<Connection> to(const Host& host, const std::stop_token& stop, const Prompter& prompter = {});
    /// The next call logs in afresh.
    void forget(const QString& hostName);
    /// A jump host that has refused a login gets no other without a prompter, until this is called.
    void allowNewTries() { m_pardonedAt = Clock::now(); }

private:
    using Pointer = std::shared_ptr<Connection>;
    struct Slot {
        std::timed_mutex loggingIn;
        Host host;
        Pointer connection;
        std::exception_ptr failure;
        Clock::time_point failedAt;
        bool wasRefused = false;
        int cutsToForgive = 0;
    };
    struct Request {
        const Host& host;
        const Prompter& prompter;
        const std::stop_token& stop;
    };

    /// A caller gets the failure of a login that it has waited for, and any refusal later than `since`.
    Pointer share(const QString& key, const Host& host, Clock::time_point since, const Request& request,
                  const std::function<Pointer()>& connect);
    Pointer lastJumpHost(const SshSettings& target, const Request& request);
    Pointer connect(const SshSettings& settings, const std::function<Pointer()>& jumpHost, const Request& request);
    Pointer connectWithLibssh(const SshSettings& settings, const Pointer& jumpHost, const Request& request);
    /// Waits until few enough logins are under way at `gateway`. The turn lasts as long as the result.
    std::shared_ptr<void> awaitTurn(const QString& gateway, const std::stop_token& stop);

    Secrets& m_secrets;
    Pointer m_thisComputer;
    std::atomic<Clock::time_point> m_pardonedAt;
    std::mutex m_mutex;
    std::condition_variable_any m_turnEnded;
    std::map<QString, int> m_loginsAt;
    std::map<QString, std::shared_ptr<Slot>> m_slots;
};

} // namespace rockyard
