#include "core/hosts/Probe.h"

#include "core/base/LogFilter.h"
#include "core/engines/EngineProbe.h"
#include "core/hosts/AmdGpus.h"
#include "core/hosts/Inventory.h"

namespace rockyard {
namespace {

HostFacts readHostFacts(const Sections& probe, const QStringList& engines, const QString& hostName)
{
    const Fields system(probe.text("system"));
    HostFacts facts{.hostName = hostName,
                    .account = {system.text("user"), static_cast<uint>(system.number("uid")),
                                static_cast<uint>(system.number("gid")), system.text("home"),
                                system.has("inPasswdFile"), system.has("endsAtLogout")},
                    .system = system.text("os"),
                    .cpus = static_cast<int>(system.number("cpus")),
                    .memoryBytes = system.number("memoryKb") * 1024,
                    .selinuxEnforcing = system.has("selinuxEnforcing"),
                    .gpus = readAmdGpus(probe)};
    // A user id need not have a name.
    if (facts.account.name.isEmpty()) {
        facts.account.name = QString("user%1").arg(facts.account.uid);
    }
    for (const QString& path : probe.namesAfter("device ")) {
        const Fields device(probe.text("device " + path));
        facts.devices[path] = {static_cast<uint>(device.number("group")), device.has("userCanOpen"),
                               device.number("mode") % 10 >= 6};
    }
    try {
        facts.engine = readEngineFacts(probe, engines, hostName);
    } catch (const Error& problem) {
        facts.engineProblem = problem;
    }
    return facts;
}

} // namespace

QByteArray HostSession::askEngine(const QStringList& arguments, const QString& purpose,
                                  const std::stop_token& stop) const
{
    // Rootless Podman may copy a whole image before its first container starts.
    const CommandResult result =
        connection->run(Command::program(facts.requireEngine().command + arguments), stop, std::chrono::minutes(30));
    if (result.status != 0) {
        throw Error(QString("The engine on %1 could not %2.").arg(facts.hostName, purpose),
                    "Correct what its message names, then try again.", result.complaint());
    }
    return result.out;
}

HostSession openHost(Services& services, const QString& name, const std::stop_token& stop)
{
    const Host host = findHost(services, name);
    const QStringList engines = host.engine.isEmpty() ? QStringList{"docker", "podman"} : QStringList{host.engine};
    const std::shared_ptr<Connection> connection = services.connections.to(host, stop);
    const CommandResult result =
        connection->run({hostScript({"probe-gpus", "probe-host"}), QStringList{"/sys"} + engines}, stop);
    const Sections probe(plainText(result.out).toUtf8());
    if (result.status != 0 || !Fields(probe.text("system")).has("memoryKb")) {
        throw Error(QString("Can't read the facts of %1.").arg(host.name),
                    "A host must run Linux, with a POSIX shell and the usual tools.", result.complaint());
    }
    return {connection, readHostFacts(probe, engines, host.name)};
}

ProbeResult probeHost(Services& services, const QString& name, const std::stop_token& stop)
{
    try {
        return {.hostName = name, .facts = openHost(services, name, stop).facts};
    } catch (const UnknownHostKey& question) {
        return {.hostName = name, .error = question, .unknownKey = question};
    } catch (const LockedKey& question) {
        return {.hostName = name, .error = question, .lockedKey = question};
    } catch (const Error& error) {
        return {.hostName = name, .error = error};
    }
}

} // namespace rockyard
