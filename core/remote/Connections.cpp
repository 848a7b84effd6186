#include "core/remote/Connections.h"

#include "core/base/Task.h"
#include "core/remote/OpenSshConnection.h"
#include "core/remote/SshConnection.h"

#include <QRandomGenerator>

#include <spdlog/spdlog.h>

#include <sys/resource.h>

namespace rockyard {

Connections::Connections(Secrets& secrets, Pointer thisComputer)
    : m_secrets(secrets), m_thisComputer(std::move(thisComputer))
{
    // The usual soft limit of 1,024 descriptors would end at about 300 hosts.
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65536));
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

std::shared_ptr<Connection> Connections::to(const Host& host, const std::stop_token& stop, const Prompter& prompter)
{
    const Request request{host, prompter, stop};
    return share(host.name, host, Clock::now(), request, [&]() -> Pointer {
        if (host.isLocal()) {
            return m_thisComputer;
        }
        const SshSettings settings = resolveSshSettings(host, stop);
        return connect(settings, [&] { return lastJumpHost(settings, request); }, request);
    });
}

Connections::Pointer Connections::share(const QString& key, const Host& host, Clock::time_point since,
                                        const Request& request, const std::function<Pointer()>& connect)
{
    const auto asked = Clock::now();
    std::unique_lock slotsLock(m_mutex);
    const std::shared_ptr<Slot> slot = m_slots.try_emplace(key, std::make_shared<Slot>()).first->second;
    slotsLock.unlock();

    std::unique_lock lock(slot->loggingIn, std::defer_lock);
    for (const SilentWait wait; !lock.try_lock_for(std::chrono::milliseconds(50));) {
        wait.check(request.stop);
    }
    if (slot->host.login() == host.login()) {
        if (slot->connection && slot->connection->isAlive()) {
            return slot->connection;
        }
        if (slot->failure && slot->failedAt > (slot->wasRefused ? since : asked) && !request.prompter) {
            std::rethrow_exception(slot->failure);
        }
    }
    slot->connection.reset();
    slot->failure = nullptr;
    slot->host = host;
    try {
        try {
            slot->connection = connect();
        } catch (const LoginCut& cut) {
            // A login that has worked is likelier to meet a bad network than a refusal, though not again and again.
            if (slot->cutsToForgive-- > 0) {
                throw Unreachable(cut.summary(), cut.advice());
            }
            throw;
        }
    } catch (const Error& problem) {
        slot->failure = std::current_exception();
        slot->wasRefused = dynamic_cast<const Unreachable*>(&problem) == nullptr;
        slot->failedAt = Clock::now();
        throw;
    }
    slot->cutsToForgive = 4;
    return slot->connection;
}

Connections::Pointer Connections::lastJumpHost(const SshSettings& target, const Request& request)
{
    Pointer previous;
    QString route;
    const QString blocked = tr("Can't reach %1. ").arg(target.label);
    for (const SshSettings& hop : resolveJumpHosts(target, request.stop)) {
        route += '\n' + hop.accountOnRoute() + ' ' + hop.knownHostsName;
        try {
            // A hundred hosts behind one jump host must not mean a hundred refused logins to it.
            previous = share(route, {}, m_pardonedAt, request,
                             [&] { return connect(hop, [&] { return previous; }, request); });
        } catch (const Unanswered& question) {
            throw Unanswered(question.question(), request.host.name);
        } catch (const Unreachable& problem) {
            throw Unreachable(blocked + problem.summary(), problem.advice(), problem.detail());
        } catch (const Error& problem) {
            throw Error(blocked + problem.summary(), problem.advice(), problem.detail());
        }
    }
    return previous;
}

Connections::Pointer Connections::connect(const SshSettings& settings, const std::function<Pointer()>& jumpHost,
                                          const Request& request)
{
    // Someone with a second factor often keeps one login open for all their ssh commands.
    if (OpenSshConnection::canShareLogin(settings, request.stop)) {
        return std::make_shared<OpenSshConnection>(settings);
    }
    try {
        if (!settings.optionForOpenSsh.isEmpty()) {
            throw NeedsOpenSsh(settings.optionForOpenSsh);
        }
        return connectWithLibssh(settings, jumpHost(), request);
    } catch (const NeedsOpenSsh& reason) {
        spdlog::info("Using ssh for {}: {}", settings.label.toStdString(), reason.summary().toStdString());
    }
    const std::shared_ptr<void> turn =
        awaitTurn(settings.proxyJump.isEmpty() ? settings.gateway : settings.proxyJump, request.stop);
    LoginDialogue dialogue(request.host.name, m_secrets, request.prompter, request.stop);
    return std::make_shared<OpenSshConnection>(settings, dialogue);
}

Connections::Pointer Connections::connectWithLibssh(const SshSettings& settings, const Pointer& jumpHost,
                                                    const Request& request)
{
    const KnownHosts knownHosts(settings, request.stop);
    const std::shared_ptr<void> turn = awaitTurn(settings.gateway, request.stop);
    for (int tries = 1;; ++tries) {
        try {
            LoginDialogue dialogue(request.host.name, m_secrets, request.prompter, request.stop);
            return std::make_shared<SshConnection>(settings, knownHosts, jumpHost, dialogue);
        } catch (const TurnedAway&) {
            if (tries == 4) {
                throw;
            }
            sleepFor(std::chrono::milliseconds(QRandomGenerator::global()->bounded(100, 200) << tries), request.stop);
        }
    }
}

std::shared_ptr<void> Connections::awaitTurn(const QString& gateway, const std::stop_token& stop)
{
    // By default sshd starts to drop connections when ten have yet to log in.
    constexpr int mostLoginsAtOnce = 8;
    std::unique_lock lock(m_mutex);
    // Those ahead may be stuck on dead hosts behind one proxy command, so the wait has an end.
    m_turnEnded.wait_for(lock, stop, std::chrono::seconds(3), [&] { return m_loginsAt[gateway] < mostLoginsAtOnce; });
    throwIfStopped(stop);
    ++m_loginsAt[gateway];
    return {this, [gateway](Connections* self) {
                const std::scoped_lock again(self->m_mutex);
                --self->m_loginsAt[gateway];
                self->m_turnEnded.notify_all();
            }};
}

void Connections::forget(const QString& hostName)
{
    std::unique_lock lock(m_mutex);
    const auto closing = m_slots.extract(hostName);
    lock.unlock();
}

} // namespace rockyard
