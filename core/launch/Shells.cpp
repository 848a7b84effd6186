#include "core/launch/Shells.h"

#include "core/backends/Backend.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

namespace rockyard {
namespace {

QString markOf(const QString& id)
{
    return "ROCKYARD_SHELL=" + id;
}

Command shellCommand(const HostSession& host, const ShellRequest& request, const QString& mark)
{
    if (request.container.isEmpty()) {
        return {hostScript("launch/host-shell"), QStringList{mark} + request.command, request.terminal};
    }
    const QStringList& engine = host.facts.requireEngine().command;
    QStringList words = engine + QStringList{"exec", "--interactive", "--env", mark};
    if (request.terminal) {
        words << "--tty" << "--env" << "TERM" << "--env" << "COLORTERM=truecolor";
        words << "--detach-keys=" + backendOf(host.facts).detachKeys;
    }
    if (request.asRoot) {
        words << "--user" << "0:0" << "--env" << "HOME=/root" << "--env" << "USER=root";
    }
    words << request.container;
    if (request.command.isEmpty() || request.asRoot) {
        words << "/bin/sh" << "-c" << hostScript("launch/enter") << "sh";
    }
    const QStringList identity{shellJoin(engine), request.container, request.asRoot ? "0:0" : "", mark};
    return {hostScript("launch/container-shell"), identity + words + request.command, request.terminal};
}

std::optional<QByteArray> outputIfDone(const CommandResult& result)
{
    return result.status == 0 ? std::optional(result.out) : std::nullopt;
}

/// The script hands over one word, and is silent until it has the acknowledgement.
KeptShell::Start awaitStart(Exchange& channel, const QString& hostName, const std::stop_token& stop)
{
    using enum KeptShell::Start;
    const auto deadline = Clock::now() + std::chrono::minutes(1);
    QByteArray said;
    for (Output output; !output.status && Clock::now() < deadline;) {
        output = channel.read(stop, deadline);
        said += output.out;
        for (const auto& [word, start] : {std::pair{"[plain]", Plain}, {"[kept]", Kept}, {"[resumed]", Resumed}}) {
            if (said.contains(word)) {
                channel.write(terminalAcknowledgement);
                return start;
            }
        }
    }
    throw Unreachable(tr("No shell could be started on %1.").arg(hostName),
                      tr("Check the host's load, and that 'ssh -t HOST true' works."), plainText(said));
}

} // namespace

Channel openShell(const HostSession& host, const ShellRequest& request)
{
    return host.connection->open(shellCommand(host, request, markOf(randomToken())));
}

KeptShell::KeptShell() : m_server("rockyard-" + randomToken().left(12)) {}

KeptShell::Attached KeptShell::attach(const HostSession& host, const ShellRequest& request,
                                      const std::stop_token& stop) const
{
    const Command inner = shellCommand(host, request, markOf(m_server));
    const TerminalSize size = request.terminal.value_or(TerminalSize());
    const QStringList arguments{m_server, QString::number(size.columns), QString::number(size.rows),
                                "set -- " + shellJoin(inner.arguments) + '\n' + inner.script};
    const Channel channel = host.connection->open({hostScript("launch/kept-shell"), arguments, size});
    return {channel, awaitStart(*channel, host.connection->hostName(), stop)};
}

std::optional<QByteArray> KeptShell::history(Connection& connection, const std::stop_token& stop) const
{
    return outputIfDone(connection.run({hostScript("launch/kept-shell-history"), {m_server}}, stop));
}

QStringList KeptShell::programs(const HostSession& host, const ShellRequest& request, const std::stop_token& stop) const
{
    const QStringList user = request.asRoot ? QStringList{"--user", "0:0"} : QStringList();
    const Command command = request.container.isEmpty()
                                ? Command{hostScript("launch/shell-programs"), {markOf(m_server)}}
                                : host.callInside(request.container, user, "launch/shell-programs", {markOf(m_server)});
    return plainText(host.connection->run(command, stop).out).split('\n', Qt::SkipEmptyParts);
}

void KeptShell::close(Connection& connection, const std::stop_token& stop) const
{
    if (connection.run({hostScript("launch/kept-shell-close"), {m_server}}, stop).wasKilled()) {
        throw lostConnection(connection.hostName());
    }
}

std::optional<QByteArray> KeptShell::finish(Connection& connection, const std::stop_token& stop) const
{
    return outputIfDone(connection.run({hostScript("launch/kept-shell-end"), {m_server}}, stop));
}

} // namespace rockyard
