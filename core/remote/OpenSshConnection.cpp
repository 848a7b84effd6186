#include "core/remote/OpenSshConnection.h"

#include "core/base/Quoting.h"
#include "core/base/Task.h"
#include "core/remote/LocalConnection.h"

#include <QFileInfo>

namespace rockyard {
namespace {

constexpr int sshFailureStatus = 255;

QStringList controlClient(QString socketPath, const QStringList& options)
{
    // When the socket fails it, ssh would log in anew. The proxy command prevents that.
    return QStringList{
               "ssh", "-F", "/dev/null", "-q", "-o", "ProxyCommand=false", "-S", socketPath.replace('%', "%%")} +
           options + QStringList{"host"};
}

} // namespace

OpenSshConnection::OpenSshConnection(const SshSettings& settings, LoginDialogue& dialogue)
    : Connection(settings.label), m_master(std::make_unique<OpenSshMaster>(settings, dialogue)),
      m_socketPath(m_master->socketPath())
{
    setLoginMethod({.usedPassword = m_master->usedPassword(), .usedOpenSsh = true, .account = settings.account()});
}

OpenSshConnection::OpenSshConnection(const SshSettings& settings)
    : Connection(settings.label), m_socketPath(settings.controlPath),
      m_watch([this](const std::stop_token& closing) { watchSharedLogin(closing); })
{
    setLoginMethod({.usedOpenSsh = true, .account = settings.account()});
}

bool OpenSshConnection::canShareLogin(const SshSettings& settings, const std::stop_token& stop)
{
    return QFileInfo::exists(settings.controlPath) &&
           runLocally(controlClient(settings.controlPath, {"-O", "check"}), stop).status == 0;
}

bool OpenSshConnection::isAlive() const
{
    return m_answers && (!m_master || m_master->isRunning()) && QFileInfo::exists(m_socketPath);
}

QStringList OpenSshConnection::client(const QStringList& options) const
{
    return controlClient(m_socketPath, options);
}

std::shared_ptr<Exchange> OpenSshConnection::start(const Command& command)
{
    return m_threads.start(command, [this](Exchange& exchange, const Waker& waker) { carry(exchange, waker); });
}

Link OpenSshConnection::startTunnel(const QString& host, int port)
{
    return Link::byCommand("exec " + shellJoin(client({"-W", QString("[%1]:%2").arg(host).arg(port)})).toUtf8());
}

void OpenSshConnection::carry(Exchange& exchange, const Waker& waker)
{
    using std::chrono::milliseconds;
    const QStringList options = exchange.terminalSize() ? QStringList{"-tt", "-e", "none"} : QStringList{"-T"};
    const QByteArray line = "exec " + shellJoin(client(options) << exchange.loginShellLine()).toUtf8();
    for (const auto deadline = Clock::now() + std::chrono::seconds(30); Clock::now() < deadline;) {
        if (exchange.isAbandoned()) {
            return;
        }
        if (!m_sessions.try_acquire_for(milliseconds(100))) {
            continue;
        }
        const auto leave = qScopeGuard([this] { m_sessions.release(); });
        LocalCommand command(exchange, line);
        const std::optional<int> status = command.pump(waker, [this] { return m_answers.load(); });
        if (!status && m_answers) {
            // ssh can't signal a command, and a silent one would outlive its session.
            if (const qint64 group = exchange.processId(); group > 1) {
                runBriefly(QString("exec sh -c 'kill -s TERM -- -%1'").arg(group), std::chrono::seconds(2), {});
            }
            return;
        }
        if (status && status != sshFailureStatus) {
            exchange.finish(*status);
            return;
        }
        std::this_thread::sleep_for(milliseconds(100)); // A master that has lost its host needs a moment to end.
        if (!isAlive()) {
            throw lostConnection(hostName());
        }
        if (exchange.processId() != 0) {
            exchange.finish(sshFailureStatus);
            return;
        }
        exchange.returnInput(command.earlyInput()); // The host had no session to spare.
    }
    throw tooManySessions(hostName());
}

std::optional<int> OpenSshConnection::runBriefly(const QString& line, std::chrono::seconds limit,
                                                 const std::stop_token& stop) const
{
    try {
        return std::make_shared<LocalConnection>()->run(Command::program(client({"-T"}) << line), stop, limit).status;
    } catch (const Error&) {
        return std::nullopt;
    }
}

// The user's ssh may send no keep-alives of its own.
void OpenSshConnection::watchSharedLogin(const std::stop_token& stop)
{
    try {
        while (m_answers) {
            sleepFor(std::chrono::seconds(4), stop);
            m_answers = runBriefly("true", std::chrono::seconds(8), stop).has_value();
        }
    } catch (const Cancelled&) {
        m_answers = false;
    }
}

} // namespace rockyard
