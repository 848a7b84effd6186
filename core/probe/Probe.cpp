#include "core/probe/Probe.h"

#include "core/backends/Backend.h"
#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"
#include "core/probe/SystemFacts.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

QStringList probeArguments(const Host& host, const QString& purpose)
{
    return QStringList{"/sys", host.sudo ? "sudo" : "direct", purpose} + schedulerOf(host).engines(host);
}

std::pair<HostFacts, Sections> runProbe(Connection& connection, const Host& host, Command command,
                                        const std::stop_token& stop)
{
    command.script.prepend(schedulerOf(host).probeScript());
    const CommandResult result = connection.run(command, stop, std::chrono::minutes(2));
    const Sections probe(plainText(result.out).toUtf8());
    HostFacts facts = readHostFacts(probe, schedulerOf(host).engines(host), host.name);
    if (facts.memoryBytes == 0) {
        throw Error(tr("The check of %1 gave no usable answer.").arg(host.name),
                    tr("A host must run Linux, with a POSIX shell and the usual tools."), result.complaint());
    }
    schedulerOf(host).completeFacts(facts, probe);
    return {std::move(facts), probe};
}

std::map<QString, QString> containerNames(Connection& connection, const HostFacts& facts, const std::stop_token& stop)
{
    std::map<QString, QString> names;
    if (facts.engine) {
        const QStringList list{"ps", "--no-trunc", "--format", "{{.ID}} {{.Names}}"};
        const CommandResult result =
            connection.run(Command::program(QStringList{"timeout", "3"} + facts.engine->command + list), stop);
        for (const QString& line : plainText(result.out).split('\n')) {
            names[line.section(' ', 0, 0)] = line.section(' ', 1);
        }
    }
    return names;
}

void nameContainers(LiveUse& live, const LiveUse& earlier, Connection& connection, const HostFacts& facts,
                    const std::stop_token& stop)
{
    std::map<QString, QString> names{{QString(), QString()}};
    for (const auto& [pci, use] : earlier.gpus) {
        for (const GpuProcess& process : use.processes) {
            names[process.containerId] = process.container;
        }
    }
    bool asked = false;
    for (auto& [pci, use] : live.gpus) {
        for (GpuProcess& process : use.processes) {
            if (!names.contains(process.containerId) && !std::exchange(asked, true)) {
                names.merge(containerNames(connection, facts, stop));
            }
            process.container = names.try_emplace(process.containerId, process.container).first->second;
        }
    }
}

} // namespace

Command HostSession::engineCall(const QStringList& arguments) const
{
    return Command::program(facts.requireEngine().command + arguments);
}

Command HostSession::callInside(const QString& container, const QStringList& options, const QString& script,
                                const QStringList& arguments) const
{
    return engineCall(QStringList{"exec"} << options << container << "/bin/sh" << "-c" << hostScript(script) << "sh"
                                          << arguments);
}

QByteArray HostSession::askEngine(const QStringList& arguments, const QString& purpose,
                                  const std::stop_token& stop) const
{
    return askThroughScript(engineCall(arguments), purpose, stop);
}

QByteArray HostSession::askThroughScript(const Command& command, const QString& purpose, const std::stop_token& stop,
                                         std::chrono::minutes limit) const
{
    return connection->run(command, stop, limit)
        .require(tr("The engine on %1 could not %2.").arg(facts.hostName, purpose),
                 tr("Check that it is running, correct the problem in its message, and try again."));
}

Command probeCommand(const Host& host)
{
    static const QString script = hostScripts({"probe/gpus", "probe/use", "probe/system"});
    return {script, probeArguments(host, "show")};
}

Command liveUseCommand(const std::vector<Gpu>& resting)
{
    static const QString script = hostScripts({"probe/resting", "probe/use"});
    QStringList entries;
    std::ranges::transform(resting, std::back_inserter(entries),
                           [](const Gpu& gpu) { return gpu.device.section('/', -1); });
    return {script, {"/sys", entries.join(' ')}};
}

HostSession probeHostNow(Services& services, const QString& name, const std::stop_token& stop)
{
    const Host host = storedHost(services, name);
    const std::shared_ptr<Connection> connection = services.connections.to(host, stop);
    const Command command{hostScripts({"probe/gpus", "probe/system"}), probeArguments(host, "launch")};
    const auto facts = std::make_shared<const HostFacts>(runProbe(*connection, host, command, stop).first);
    services.recentFacts.keep(host, connection, facts);
    return {connection, *facts};
}

std::optional<HostSession> connectIfProbed(Services& services, const QString& name, const std::stop_token& stop)
{
    const Host host = storedHost(services, name);
    const std::shared_ptr<Connection> connection = services.connections.to(host, stop);
    const std::shared_ptr<const HostFacts> facts = services.recentFacts.find(host, connection);
    return facts && facts->engine ? std::optional(HostSession{connection, *facts}) : std::nullopt;
}

HostSession probeHostOnce(Services& services, const QString& name, const std::stop_token& stop)
{
    std::optional<HostSession> recent = connectIfProbed(services, name, stop);
    return recent ? std::move(*recent) : probeHostNow(services, name, stop);
}

HostSession refreshForLaunch(const HostSession& recent, const std::stop_token& stop)
{
    EngineFacts engine = recent.facts.requireEngine();
    HostFacts facts;
    runConcurrently(backendOf(engine).mayLackItsNetwork ? 2 : 1, [&](std::size_t part) {
        if (part == 0) {
            const Command command{hostScripts({"probe/gpus", "probe/system"}), {"/sys", "direct", "launch"}};
            facts = runProbe(*recent.connection, {recent.facts.hostName}, command, stop).first;
        } else {
            // A probe for showing does not ask this.
            const QStringList inspect = engine.command + QStringList{"network", "inspect", "bridge"};
            engine.hasOwnNetwork = recent.connection->run(Command::program(inspect), stop).status == 0;
        }
    });
    facts.engine = engine;
    facts.engineProblem.reset();
    return {recent.connection, facts};
}

ProbeResult probeHost(Services& services, const Host& host, const std::stop_token& stop)
{
    try {
        const std::shared_ptr<Connection> connection = services.connections.to(host, stop);
        const auto [facts, output] = runProbe(*connection, host, probeCommand(host), stop);
        LiveUse use = readLiveUse(output, facts);
        nameContainers(use, {}, *connection, facts, stop);
        const auto shared = std::make_shared<const HostFacts>(facts);
        services.recentFacts.keep(host, connection, shared);
        return {host.name, shared, use, checkHealth(facts), connection->loginMethod(), connection};
    } catch (const Unanswered& question) {
        return {.hostName = host.name, .error = question, .question = question.question()};
    } catch (const Unreachable& error) {
        return {.hostName = host.name, .error = error, .unreachable = true};
    } catch (const Error& error) {
        return {.hostName = host.name, .error = error};
    }
}

void probeHosts(Services& services, const std::vector<Host>& hosts,
                const std::function<void(const ProbeResult&)>& report, const std::stop_token& stop)
{
    const auto keysTaken = mapConcurrently(hosts, [&](const Host& host) {
        throwIfStopped(stop);
        const ProbeResult result = probeHost(services, host, stop);
        report(result);
        return std::pair(result.facts ? host.name : QString(), result.login.keyFingerprint);
    });
    try {
        services.database.saveKeysTaken({keysTaken.begin(), keysTaken.end()});
    } catch (const Error& problem) {
        spdlog::warn("{}", problem.what()); // A full disk here must not hide what the hosts said.
    }
}

LiveUse refreshLiveUse(Connection& connection, const HostFacts& facts, const LiveUse& earlier,
                       const std::stop_token& stop)
{
    const std::vector<Gpu> resting = earlier.resting(facts, QDateTime::currentDateTimeUtc());
    LiveUse use = readLiveUse(Sections(plainText(connection.run(liveUseCommand(resting), stop).out).toUtf8()), facts);
    keepSensorReadings(use, earlier, resting);
    nameContainers(use, earlier, connection, facts, stop);
    return use;
}

std::chrono::seconds reconnectDelay(int failures)
{
    return std::chrono::seconds(std::min(1 << std::clamp(failures, 0, 8), 120));
}

} // namespace rockyard
