#include "core/backends/EngineProbe.h"

#include "core/base/LogFilter.h"
#include "core/base/LooseJson.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace rockyard {
namespace {

// Past this, programs that close every descriptor take minutes to start.
constexpr qint64 mostOpenFiles = 1'048'576;

// Both engines print warnings around the JSON.
QJsonObject embeddedJson(const QString& text)
{
    static const QRegularExpression start("^\\{", QRegularExpression::MultilineOption);
    static const QRegularExpression end("\\}$", QRegularExpression::MultilineOption);
    const qsizetype first = text.indexOf(start);
    return parseJsonObject(text.mid(first, (text + '\n').lastIndexOf(end) - first + 1));
}

Builder dockerBuilder(const QJsonObject& info, const Fields& engine)
{
    static const QRegularExpression major(R"((\d+)\.)");
    const QJsonValue about = info["ClientInfo"];
    const QString asked = engine.has("client") ? engine.text("client") : info["ServerVersion"].toString();
    const int client = major.match(about["Version"].toString(asked)).captured(1).toInt();
    const bool hasBuildx = std::ranges::any_of(about["Plugins"].toVariant().toList(), [](const QVariant& plugin) {
        return plugin.toMap()["Name"] == "buildx" && !plugin.toMap().contains("Err");
    });
    // Up to version 20 the client has BuildKit built in, behind a variable that sudo drops. Later ones need buildx.
    if (engine.has("sudo")) {
        return hasBuildx && client >= 23 ? Builder::BuildKit : Builder::DockerLegacy;
    }
    const bool available = hasBuildx || (client >= 19 && client < 23);
    const bool declined = QStringList{"0", "false"}.contains(engine.text("buildkitSetting"));
    return available && !declined ? Builder::BuildKit : Builder::DockerLegacy;
}

QStringList clientCommand(const Fields& engine)
{
    return (engine.has("sudo") ? QStringList{"sudo", "-n"} : QStringList()) << engine.text("path");
}

std::optional<QStringList> discoveredDevices(const QJsonObject& info)
{
    // The key is left out when there are none, and also by a client that doesn't know it.
    const QVersionNumber oldest = std::min(QVersionNumber::fromString(info["ServerVersion"].toString()),
                                           QVersionNumber::fromString(info["ClientInfo"]["Version"].toString()));
    if (!info.contains("DiscoveredDevices") && oldest < QVersionNumber(28, 3)) {
        return std::nullopt;
    }
    QStringList names;
    for (const auto& device : info["DiscoveredDevices"].toArray()) {
        names << device.toObject().value("ID").toString();
    }
    return names;
}

EngineFacts dockerFacts(const QJsonObject& info, const Fields& engine)
{
    return {.builder = dockerBuilder(info, engine),
            .command = clientCommand(engine),
            .version = info["ServerVersion"].toString().section('+', 0, 0),
            .runtime = info["DefaultRuntime"].toString(),
            .rootless = jsonStrings(info["SecurityOptions"]).contains("name=rootless"),
            .hasInit = true,
            .hasOwnNetwork = engine.has("bridge"),
            .isDesktop = info["OperatingSystem"].toString().startsWith("Docker Desktop"),
            .readsCdi = !info["CDISpecDirs"].toArray().isEmpty(),
            .cdiDevices = discoveredDevices(info),
            .hasContainerdStore = jsonStrings(info["DriverStatus"][0]).contains("io.containerd.snapshotter.v1")};
}

// From version 29 a container starts with 1,024 open files. Asking for more than the daemon has could fail the start.
QStringList allOpenFiles(const Sections& probe, const EngineFacts& docker, const ProcessLimits& own)
{
    static const QRegularExpression form(R"(^Uid:\s+(\d+).*Max open files +\d+ +(\d+))");
    constexpr qint64 systemdsLimit = 524'288;
    const qint64 owner = docker.rootless ? Fields(probe.text("system")).number("uid") : 0;
    QList<qint64> limits;
    for (const QString& line : probe.lines("containerd")) {
        if (const auto daemon = form.match(line); daemon.hasMatch() && daemon.captured(1).toLongLong() == owner) {
            limits << daemon.captured(2).toLongLong();
        }
    }
    // The login's limit is a guess, and may be below what an earlier Docker gives by itself.
    if (limits.isEmpty() && docker.version.section('.', 0, 0).toInt() < 29) {
        return {};
    }
    const qint64 most = limits.isEmpty() ? std::min(own.mostFiles, systemdsLimit) : std::ranges::min(limits);
    return most > 0 ? QStringList{"--ulimit", QString("nofile=%1:%1").arg(std::min(most, mostOpenFiles))}
                    : QStringList();
}

bool rootMayRaiseLimits(const ProcessLimits& own)
{
    constexpr quint64 capSysResource = 1U << 24;
    return (own.capabilities & capSysResource) != 0;
}

// Podman as root sets limits above the caller's, which fails where root may not raise them.
QStringList limitsWithinReach(const ProcessLimits& own)
{
    if (rootMayRaiseLimits(own)) {
        return {};
    }
    const auto capped = [](qint64 limit, qint64 ceiling) { return limit > 0 ? std::min(limit, ceiling) : ceiling; };
    return {"--ulimit", QString("nofile=%1:%1").arg(capped(own.mostFiles, mostOpenFiles)), "--ulimit",
            QString("nproc=%1:%1").arg(capped(own.mostProcesses, own.pidMax))};
}

EngineFacts podmanFacts(const QJsonObject& info, const Fields& engine, const Fields& system, const QString& hostName)
{
    const QJsonValue host = info["host"];
    EngineFacts facts{.builder = Builder::Podman,
                      .command = clientCommand(engine),
                      .version = info["version"]["Version"].toString(),
                      .runtime = host["ociRuntime"]["name"].toString().section('/', -1),
                      .rootless = host["security"]["rootless"].toBool(),
                      .hasInit = system.has("catatonit")};
    // A store that ignores owners does without them.
    facts.lacksSubordinateIds =
        facts.rootless && host["idMappings"]["uidmap"].toArray().size() == 1 &&
        !compactJson(info["store"]["graphOptions"].toObject()).contains(R"(chown_errors":"true)");
    // Before version 4, the way to ask for no limit was another.
    facts.limitsProcesses = jsonStrings(host["cgroupControllers"]).contains("pids") &&
                            facts.version.section('.', 0, 0).toInt() >= 4 &&
                            (!facts.rootless || (host["cgroupVersion"] == "v2" && host["cgroupManager"] == "systemd"));
    // Podman 5 names the program that it wants. Earlier ones use slirp4netns. As root it wants nft.
    facts.hasOwnNetwork =
        facts.rootless ? system.has("tun") && system.has(host["rootlessNetworkCmd"].toString("slirp4netns"))
                       : system.has("nft") || (system.has("iptables") && facts.version.section('.', 0, 0).toInt() < 5);

    // Only crun can keep the user's groups, but it refuses to start on hybrid cgroups.
    QString runtime = facts.runtime;
    if (system.has("hybridCgroups") && runtime == "crun") {
        runtime = "runc";
    } else if (!system.has("hybridCgroups") && facts.rootless && system.has("crun")) {
        runtime = "crun";
    }
    if (runtime != facts.runtime) {
        if (!system.has(runtime)) {
            throw EngineProblem(tr("Podman on %1 can't start containers: its runtime, crun, refuses the hybrid cgroups "
                                   "of that machine.")
                                    .arg(hostName),
                                tr("Boot it with cgroups version 2, or install runc there:"), "sudo apt install runc");
        }
        facts.command << "--runtime" << system.text(runtime);
        facts.runtime = runtime;
    }
    return facts;
}

// As probe/system.sh writes it.
constexpr const char* engineSilence = "No answer within 25 seconds.";

EngineProblem engineFailure(const QString& name, const Sections& probe, const QString& hostName)
{
    const QString output = probe.text("info " + name);
    const QString user = Fields(probe.text("system")).text("user");
    const QJsonObject info = embeddedJson(output);
    const QString detail = plainText(
        (info.contains("ServerErrors") ? jsonStrings(info["ServerErrors"]).join('\n') : output.section('{', 0, 0))
            .toUtf8());
    if (output == engineSilence) {
        return {tr("The container engine on %1 does not answer.").arg(hostName),
                tr("The host may be overloaded. If that does not pass, see what this reports there:"), name + " info",
                output};
    }
    if (const Fields engine(probe.text("engine " + name)); engine.has("sudo") && output.contains("sudo")) {
        return {tr("%1 is set to use sudo, which does not let you run %2 without a password.").arg(hostName, name),
                tr("Switch off sudo in the host's Engine setting (--no-sudo), or ask an administrator to run:"),
                fixCommand("sudoers", {{"rule", QString("%1 ALL=(root) NOPASSWD: %2").arg(user, engine.text("path"))}}),
                detail};
    }
    if (name == "docker" && output.contains("permission denied", Qt::CaseInsensitive)) {
        return {tr("Your account on %1 may not use Docker.").arg(hostName),
                tr("If you may run it with sudo and no password, edit the host and switch on sudo under Engine "
                   "(--sudo). Or have an administrator run this, and reconnect:"),
                shellJoin({"sudo", "usermod", "-aG", "docker", user}), detail};
    }
    if (name == "docker") {
        return {tr("Docker's client is on %1, but its daemon does not answer.").arg(hostName),
                tr("Install Podman, or start the daemon:"), "sudo systemctl start docker", detail};
    }
    return {tr("Podman is on %1, but does not work.").arg(hostName),
            tr("Run this on the host, and correct what it reports:"), "podman info", detail};
}

} // namespace

bool hasTimedOut(const EngineProblem& problem)
{
    return problem.detail() == engineSilence;
}

EngineFacts readEngineFacts(const Sections& probe, const QStringList& candidates, const QString& hostName,
                            const ProcessLimits& limits)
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
            facts.storageFolder = engine.text("store");
            facts.freeBytes = engine.number("freeBlocks") * engine.number("blockBytes");
            facts.storageType = engine.text("storageType");
            if (engine.number("inodes") > 0) {
                facts.freeInodes = engine.number("freeInodes");
            }
            if (!isPodman) {
                facts.limitFlags = allOpenFiles(probe, facts, limits);
            } else if (!facts.rootless) {
                facts.limitFlags = limitsWithinReach(limits);
            }
            if ((facts.rootless || !rootMayRaiseLimits(limits)) && limits.mostLockedBytes > 0) {
                facts.mostLockedBytes = limits.mostLockedBytes;
            }
            return facts;
        }
        if (broken.isEmpty() && engine.has("path")) {
            broken = name;
        }
    }
    if (!broken.isEmpty()) {
        throw engineFailure(broken, probe, hostName);
    }
    if (candidates.size() == 1) {
        throw EngineProblem(tr("%1 is set to use %2, which is not installed there.").arg(hostName, candidates.front()),
                            tr("Install it, or edit the host and set Engine to 'Whichever works' (--engine '')."), {});
    }
    throw EngineProblem(tr("%1 has no container engine: neither Docker nor Podman is installed.").arg(hostName),
                        tr("Install one there, for example:"), "sudo apt install podman crun");
}

} // namespace rockyard
