#include "core/probe/SystemFacts.h"

#include "core/backends/EngineProbe.h"
#include "core/probe/AmdGpus.h"
#include "core/probe/Cdi.h"
#include "core/probe/NvidiaGpus.h"

namespace rockyard {
namespace {

/// The words of the first line of `text` that starts with `key`, after that key.
QStringList wordsAfter(const QString& key, const QString& text)
{
    for (const QString& line : text.split('\n')) {
        if (line.startsWith(key)) {
            return line.mid(key.size()).simplified().split(' ');
        }
    }
    return {};
}

bool logindKills(const QStringList& files, const QString& user)
{
    std::map<QString, QString> settings{{"KillExcludeUsers", "root"}};
    for (const QString& line : files.filter("/logind.conf")) {
        settings[line.section(':', 1).section('=', 0, 0).trimmed()] = line.section('=', 1).simplified();
    }
    if (settings["KillExcludeUsers"].split(' ').contains(user)) {
        return false;
    }
    if (const QString only = settings["KillOnlyUsers"]; !only.isEmpty()) {
        return only.split(' ').contains(user);
    }
    return QStringList{"yes", "true", "on", "1"}.contains(settings["KillUserProcesses"].toLower());
}

void readBusAndLinks(const FileLines& sys, HostFacts& facts)
{
    for (const QString& path : sys.paths("bus/pci/")) {
        ++(sys.text(path).contains("pci:v00001002") ? facts.amdDriver : facts.nvidiaDriver).cardsOnBus;
    }
    facts.amdDriver.version = sys.text("module/amdgpu/version");
    for (const QString& path : sys.paths("class/infiniband/", "/state")) {
        const QString port = path.section('/', 0, -2);
        facts.rdma.push_back({path.section('/', 2, 2), sys.text(port + "/link_layer"),
                              sys.text(port + "/rate").section(" (", 0, 0).replace("Gb/sec", "Gb/s"),
                              sys.text(path).contains("ACTIVE")});
    }
}

void readDevices(const FileLines& devices, HostFacts& facts)
{
    for (const QString& path : devices.paths("/dev/")) {
        const QStringList lines = devices.text(path).split('\n');
        const QString& status = lines.front();
        facts.devices[path] = {status.section(' ', 0, 0).toUInt(), lines.contains("opens"),
                               status.section(' ', 1, 1).toInt() % 10 >= 6, status.section(' ', 2).remove("UNKNOWN")};
    }
}

} // namespace

HostFacts readHostFacts(const Sections& probe, const QStringList& engines, const QString& hostName)
{
    const Fields system(probe.text("system"));
    const FileLines files(probe.lines("files"));
    const QString kernel = files.text("/proc/sys/kernel/osrelease");
    HostFacts facts{.hostName = hostName,
                    .account = {system.text("user"), static_cast<uint>(system.number("uid")),
                                static_cast<uint>(system.number("gid")), system.text("home"),
                                !files.text("/etc/passwd").isEmpty(), system.has("endsAtLogout"),
                                system.has("systemd") && logindKills(probe.lines("files"), system.text("user"))},
                    .system = wordsAfter("PRETTY_NAME=", files.text("/etc/os-release")).join(' ').remove('"'),
                    .kernel = kernel,
                    .cpus = static_cast<int>(system.number("cpus")),
                    .memoryBytes = wordsAfter("MemTotal:", files.text("/proc/meminfo")).value(0).toLongLong() * 1024,
                    .freeMemoryBytes =
                        wordsAfter("MemAvailable:", files.text("/proc/meminfo")).value(0).toLongLong() * 1024,
                    .selinuxEnforcing = files.number("/sys/fs/selinux/enforce") == 1,
                    .isWsl = system.has("dxg") || kernel.contains("WSL2"),
                    .hybridCgroups = system.has("hybridCgroups"),
                    .hasNvidiaToolkit = system.has("nvidia-container-runtime-hook"),
                    .bootId = system.text("boot"),
                    .nvidiaCdi = readNvidiaCdi(probe),
                    .nvidiaSkipsCgroups = system.has("nvidiaSkipsCgroups"),
                    .wslLibraries = probe.lines("wsl"),
                    .hasSlurm = system.has("sbatch")};
    for (const QString& group : system.text("groups").split(' ', Qt::SkipEmptyParts)) {
        if (group.toUInt() != facts.account.gid) {
            facts.account.otherGroups << group.toUInt();
        }
    }
    // A user id need not have a name.
    if (facts.account.name.isEmpty()) {
        facts.account.name = QString("user%1").arg(facts.account.uid);
    }
    readAmdGpus(probe, facts);
    readNvidiaGpus(probe, facts);
    readBusAndLinks(FileLines(probe.lines("sys")), facts);
    readDevices(FileLines(probe.lines("devices")), facts);

    const QString limits = files.text("/proc/self/limits");
    const ProcessLimits own{wordsAfter("CapBnd:", files.text("/proc/self/status")).value(0).toULongLong(nullptr, 16),
                            wordsAfter("Max open files", limits).value(1).toLongLong(),
                            wordsAfter("Max processes", limits).value(1).toLongLong(),
                            files.number("/proc/sys/kernel/pid_max").value_or(0),
                            wordsAfter("Max locked memory", limits).value(1).toLongLong()};
    try {
        facts.engine = readEngineFacts(probe, engines, hostName, own);
    } catch (const EngineProblem& problem) {
        facts.engineProblem = problem;
    }
    return facts;
}

} // namespace rockyard
