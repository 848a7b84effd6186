#include "core/engines/EngineProbe.h"

#include "core/base/Json.h"
#include "core/base/LogFilter.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

// Both engines print warnings around the JSON.
QJsonObject embeddedJson(const QString& text)
{
    static const QRegularExpression start("^\\{", QRegularExpression::MultilineOption);
    static const QRegularExpression end("\\}$", QRegularExpression::MultilineOption);
    const qsizetype first = text.indexOf(start);
    return parseJsonObject(text.mid(first, (text + '\n').lastIndexOf(end) - first + 1));
}

Builder dockerBuilder(const Fields& engine)
{
    static const QRegularExpression major(R"(version (\d+))");
    const int client = major.match(engine.text("client")).captured(1).toInt();
    // Up to version 20 the client has BuildKit built in. Later ones need the buildx plugin.
    const bool available = engine.has("buildx") || (client >= 19 && client < 23);
    const bool declined = QStringList{"0", "false"}.contains(engine.text("buildkitSetting"));
    return available && !declined ? Builder::BuildKit : Builder::DockerLegacy;
}

EngineFacts dockerFacts(const QJsonObject& info, const Fields& engine)
{
    return {.builder = dockerBuilder(engine),
            .command = {engine.text("path")},
            .version = info["ServerVersion"].toString().section('+', 0, 0),
            .runtime = info["DefaultRuntime"].toString(),
            .rootless = jsonStrings(info["SecurityOptions"]).contains("name=rootless"),
            .hasInit = true,
            .hasOwnNetwork = engine.has("bridge"),
            .storageFolder = info["DockerRootDir"].toString()};
}

// Podman as root sets limits above the caller's, which fails where root may not raise them.
QStringList limitsWithinReach(const Fields& system)
{
    constexpr quint64 capSysResource = 1U << 24;
    if ((system.text("capabilities").toULongLong(nullptr, 16) & capSysResource) != 0) {
        return {};
    }
    const auto limit = [&](const QString& key, qint64 ceiling) {
        return system.number(key) > 0 ? std::min(system.number(key), ceiling) : ceiling;
    };
    return {"--ulimit", QString("nofile=%1:%1").arg(limit("mostFiles", 1'048'576)), "--ulimit",
            QString("nproc=%1:%1").arg(limit("mostProcesses", system.number("pidMax")))};
}

EngineFacts podmanFacts(const QJsonObject& info, const Fields& engine, const Fields& system, const QString& hostName)
{
    const QJsonValue host = info["host"];
    EngineFacts facts{.builder = Builder::Podman,
                      .command = {engine.text("path")},
                      .version = info["version"]["Version"].toString(),
                      .runtime = host["ociRuntime"]["name"].toString().section('/', -1),
                      .rootless = host["security"]["rootless"].toBool(),
                      .hasInit = system.has("catatonit"),
                      .storageFolder = info["store"]["graphRoot"].toString()};
    // Podman 5 names the program that it wants. Earlier ones use slirp4netns.
    facts.hasOwnNetwork = facts.rootless
                              ? system.has("tun") && system.has(host["rootlessNetworkCmd"].toString("slirp4netns"))
                              : system.has("iptables") || system.has("nft");
    if (!facts.rootless) {
        facts.limitFlags = limitsWithinReach(system);
    }

    // Only crun can keep the user's groups, but it refuses to start on hybrid cgroups.
    QString runtime = facts.runtime;
    if (system.has("hybridCgroups") && runtime == "crun") {
        runtime = "runc";
    } else if (!system.has("hybridCgroups") && facts.rootless && system.has("crun")) {
        runtime = "crun";
    }
    if (runtime != facts.runtime) {
        if (!system.has(runtime)) {
            throw Error(QString("Podman on %1 can't start containers: its runtime, crun, refuses the hybrid cgroups "
                                "of that machine.")
                            .arg(hostName),
                        "Install the package runc there, or boot it with cgroups version 2.");
        }
        facts.command << "--runtime" << system.text(runtime);
        facts.runtime = runtime;
    }
    return facts;
}

Error engineFailure(const QString& name, const QString& output, const QString& hostName)
{
    const QJsonObject info = embeddedJson(output);
    const QString detail = plainText(
        (info.contains("ServerErrors") ? jsonStrings(info["ServerErrors"]).join('\n') : output.section('{', 0, 0))
            .toUtf8());
    if (name == "docker" && output.contains("permission denied", Qt::CaseInsensitive)) {
        return {QString("Your account on %1 may not use Docker.").arg(hostName),
                "Ask an administrator to run 'sudo usermod -aG docker YOUR_USER' there, then reconnect.", detail};
    }
    if (name == "docker") {
        return {QString("Docker's client is on %1, but its daemon does not answer.").arg(hostName),
                "Start it there with 'sudo systemctl start docker', or install Podman.", detail};
    }
    return {QString("Podman is on %1, but does not work.").arg(hostName),
            "Run 'podman info' there and correct what it reports.", detail};
}

} // namespace

EngineFacts readEngineFacts(const Sections& probe, const QStringList& candidates, const QString& hostName)
{
    const Fields system(probe.text("system"));
    QString broken;
    for (const QString& name : candidates) {
        const Fields engine(probe.text("engine " + name));
        const QJsonObject info = embeddedJson(probe.text("info " + name));
        // A command called docker may really be Podman.
        const bool isPodman = info.contains("store");
        if (isPodman || !info["DockerRootDir"].toString().isEmpty()) {
            EngineFacts facts = isPodman ? podmanFacts(info, engine, system, hostName) : dockerFacts(info, engine);
            facts.freeBytes = engine.number("freeBlocks") * engine.number("blockBytes");
            return facts;
        }
        if (broken.isEmpty() && engine.has("path")) {
            broken = name;
        }
    }
    if (!broken.isEmpty()) {
        throw engineFailure(broken, probe.text("info " + broken), hostName);
    }
    if (candidates.size() == 1) {
        throw Error(QString("%1 is set to use %2, which is not installed there.").arg(hostName, candidates.front()),
                    "Install it, or let the host use whichever engine it has.");
    }
    throw Error(QString("%1 has no container engine: neither Docker nor Podman is installed.").arg(hostName),
                "Install one there, for example with 'sudo apt install podman crun'.");
}

} // namespace rockyard
