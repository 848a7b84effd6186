#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/base/Task.h"
#include "core/engines/Engine.h"
#include "core/hosts/Inventory.h"
#include "core/hosts/Probe.h"

namespace rockyard::cli {
namespace {

QJsonObject hostJson(const Host& host)
{
    return {{"name", host.name},
            {"address", host.address},
            {"port", host.port == 0 ? QJsonValue() : host.port},
            {"user", textOrNull(host.user)},
            {"key", textOrNull(host.keyFile)},
            {"engine", textOrNull(host.engine)},
            {"tags", QJsonArray::fromStringList(host.tags)}};
}

QJsonObject gpuJson(const Gpu& gpu)
{
    return {{"index", gpu.index},
            {"vendor", gpu.vendor},
            {"name", gpu.name},
            {"target", gpu.target},
            {"pci", gpu.pci},
            {"device", gpu.device},
            {"memoryBytes", gpu.memoryBytes},
            {"computeUnits", gpu.computeUnits}};
}

QJsonObject probeJson(const ProbeResult& probe)
{
    QJsonObject json{{"name", probe.hostName},
                     {"ok", probe.facts.has_value()},
                     {"error", probe.error ? probe.error->message() : QJsonValue()},
                     {"gpus", probe.facts ? toJsonArray(probe.facts->gpus, gpuJson) : QJsonArray()},
                     {"engine", QJsonValue()},
                     {"engineError", QJsonValue()}};
    if (!probe.facts) {
        return json;
    }
    if (const auto& engine = probe.facts->engine) {
        json["engine"] = QJsonObject{{"name", engine->isPodman() ? "podman" : "docker"},
                                     {"version", engine->version},
                                     {"builder", builderName(engine->builder)},
                                     {"rootless", engine->rootless},
                                     {"runtime", engine->runtime},
                                     {"freeBytes", engine->freeBytes}};
    }
    if (const auto& problem = probe.facts->engineProblem) {
        json["engineError"] = problem->message();
    }
    return json;
}

void printFacts(const HostFacts& facts)
{
    printLine(QString("%1: %2").arg(facts.hostName, facts.gpuSummary()));
    QList<QStringList> gpus;
    for (const Gpu& gpu : facts.gpus) {
        gpus << QStringList{QString::number(gpu.index),   gpu.name, gpu.target,
                            formatBytes(gpu.memoryBytes), gpu.pci,  gpu.device};
    }
    printTable(gpus, "  ");
    printLine(QString("  %1, %2 CPUs, %3 of memory")
                  .arg(facts.system, QString::number(facts.cpus), formatBytes(facts.memoryBytes)));
    if (facts.engine) {
        printLine(QString("  %1, %2 free").arg(describeEngine(*facts.engine), formatBytes(facts.engine->freeBytes)));
    }
}

int reportChange(const Context& context, const Host& host, const QString& sentence)
{
    if (context.options.json) {
        printJson(hostJson(host));
    } else {
        printLine(sentence);
    }
    return 0;
}

} // namespace

int hostAdd(const Context& context)
{
    const Options& options = context.options;
    Host host = parseDestination(options.destination);
    host.name = options.host;
    host.keyFile = options.key;
    host.engine = options.engine;
    host.tags = options.tags;
    host = addHost(context.services, host);
    return reportChange(context, host,
                        QString("Added %1. See its GPUs with 'rockyard-cli host probe %1'.").arg(host.name));
}

int hostList(const Context& context)
{
    const std::vector<Host> hosts = withSshDefaults(context.services.database.hosts(), context.stop);
    if (context.options.json) {
        printJson(toJsonArray(hosts, hostJson));
        return 0;
    }
    QList<QStringList> rows{{"NAME", "DESTINATION", "TAGS"}};
    for (const Host& host : hosts) {
        rows << QStringList{host.name, host.isLocal() ? "this computer" : formatDestination(host),
                            host.tags.join(", ")};
    }
    printTable(rows);
    return 0;
}

int hostProbe(const Context& context)
{
    std::vector<Host> hosts = context.options.all ? context.services.database.hosts() : std::vector<Host>();
    for (const QString& name : context.options.hosts) {
        hosts.push_back(findHost(context.services, name));
    }
    const auto probe = [&](const Host& host) { return probeHost(context.services, host.name, context.stop); };
    std::vector<ProbeResult> results = mapConcurrently(hosts, probe);
    for (ProbeResult& result : results) {
        if (canAsk() && (result.unknownKey || result.lockedKey)) {
            try {
                settleLogin(context, result.hostName);
                result = probe({result.hostName});
            } catch (const Error& error) {
                result.error = error;
            }
        }
        if (result.facts && !context.options.json) {
            printFacts(*result.facts);
        }
        if (const auto& problem = result.facts ? result.facts->engineProblem : result.error) {
            printError(*problem);
        }
    }
    if (context.options.json) {
        printJson(toJsonArray(results, probeJson));
    }
    return std::ranges::all_of(results, [](const ProbeResult& result) { return result.facts.has_value(); }) ? 0 : 1;
}

int hostRemove(const Context& context)
{
    const Host host = findHost(context.services, context.options.host);
    removeHost(context.services, host.name);
    return reportChange(context, host,
                        QString("Removed %1. Its images, containers and jobs stay on it.").arg(host.name));
}

int hostTrust(const Context& context)
{
    const Host host = findHost(context.services, context.options.host);
    const ProbeResult probe = probeHost(context.services, host.name, context.stop);
    if (!probe.unknownKey) {
        if (probe.error && !probe.lockedKey) {
            throw Error(*probe.error);
        }
        return reportChange(context, host,
                            QString("%1 has a key that is trusted already, so nothing was changed.").arg(host.name));
    }
    if (const QString offered = probe.unknownKey->key().fingerprint(); offered != context.options.fingerprint) {
        throw Error(
            QString("%1 offers the key %2, not the one you gave, so it was not trusted.").arg(host.name, offered),
            "Check the address, and ask the host's administrator for its fingerprint.");
    }
    probe.unknownKey->trust();
    return reportChange(context, host, QString("The key of %1 is now trusted.").arg(host.name));
}

int hostUnlock(const Context& context)
{
    const Host host = findHost(context.services, context.options.host);
    try {
        connectTo(context.services, host.name, context.stop);
    } catch (const LockedKey& locked) {
        if (askAndUnlock(context, locked.keyFile(), Keep::InKeychain) != Keep::InKeychain) {
            throw Error("No keychain answered, so the passphrase was not kept.",
                        "Start one, such as GNOME Keyring or KWallet, or add the key to your agent with ssh-add.");
        }
        return reportChange(context, host, QString("The passphrase of %1 is in your keychain.").arg(locked.keyFile()));
    }
    return reportChange(context, host, QString("The login to %1 needs no passphrase from you.").arg(host.name));
}

} // namespace rockyard::cli
