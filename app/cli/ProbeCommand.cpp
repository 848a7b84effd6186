#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/inventory/Inventory.h"
#include "core/probe/HostFilter.h"

namespace rockyard::cli {
namespace {

template <class Number>
QJsonValue numberOrNull(const std::optional<Number>& number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

QJsonObject processJson(const GpuProcess& process)
{
    return {{"pid", process.pid},
            {"user", textOrNull(process.user)},
            {"command", textOrNull(process.command)},
            {"container", textOrNull(process.container)},
            {"memoryBytes", process.memoryBytes}};
}

QJsonObject gpuJson(const Gpu& gpu, const GpuUse& use)
{
    const QJsonObject live{{"free", use.isFree(gpu)},
                           {"fault", textOrNull(use.fault)},
                           {"asleep", use.isAsleep},
                           {"busyPercent", numberOrNull(use.busyPercent)},
                           {"usedBytes", numberOrNull(use.usedBytes)},
                           {"totalBytes", numberOrNull(use.totalBytes)},
                           {"celsius", numberOrNull(use.celsius)},
                           {"watts", numberOrNull(use.watts)},
                           {"capWatts", numberOrNull(use.capWatts)},
                           {"processes", toJsonArray(use.processes, processJson)}};
    return {{"index", gpu.index},
            {"vendor", gpu.vendor},
            {"name", gpu.name},
            {"target", gpu.target},
            {"pci", gpu.pci},
            {"device", gpu.device},
            {"memoryBytes", gpu.memoryBytes},
            {"computeUnits", gpu.computeUnits},
            {"partition", gpu.partition < 0 ? QJsonValue() : gpu.partition},
            {"partitionMode", textOrNull(gpu.partitionMode)},
            {"apu", gpu.isApu},
            {"use", live}};
}

QJsonObject engineJson(const EngineFacts& engine)
{
    return {{"name", backendOf(engine).name},
            {"version", engine.version},
            {"builder", builderName(engine.builder)},
            {"rootless", engine.rootless},
            {"runtime", engine.runtime},
            {"storageFolder", engine.storageFolder},
            {"freeBytes", engine.freeBytes},
            {"freeInodes", numberOrNull(engine.freeInodes)}};
}

QJsonObject systemJson(const HostFacts& facts)
{
    const auto rdmaJson = [](const RdmaDevice& device) {
        return QJsonObject{
            {"name", device.name}, {"link", device.link}, {"rate", device.rate}, {"active", device.active}};
    };
    return {{"os", facts.system},
            {"kernel", facts.kernel},
            {"cpus", facts.cpus},
            {"memoryBytes", facts.memoryBytes},
            {"amdDriver", textOrNull(facts.amdDriver.version)},
            {"nvidiaDriver", textOrNull(facts.nvidiaDriver.version)},
            {"hiddenGpus", facts.hiddenGpus},
            {"rdma", toJsonArray(facts.rdma, rdmaJson)},
            {"wsl2", facts.isWsl},
            {"selinuxEnforcing", facts.selinuxEnforcing}};
}

QJsonObject issueJson(const HealthIssue& issue)
{
    return {{"id", issue.id},
            {"blocks", issue.blocks},
            {"summary", issue.summary},
            {"advice", issue.advice},
            {"fix", textOrNull(issue.fix)}};
}

QJsonObject probeJson(const ProbeResult& probe)
{
    const HostFacts facts = probe.facts ? *probe.facts : HostFacts();
    return {{"name", probe.hostName},
            {"ok", probe.facts != nullptr},
            {"error", probe.error ? probe.error->message() : QJsonValue()},
            {"gpus", toJsonArray(facts.gpus, [&](const Gpu& gpu) { return gpuJson(gpu, probe.use.of(gpu)); })},
            {"engine", facts.engine ? engineJson(*facts.engine) : QJsonValue()},
            {"engineError", facts.engineProblem ? facts.engineProblem->message() : QJsonValue()},
            {"system", probe.facts ? systemJson(facts) : QJsonValue()},
            {"health", toJsonArray(probe.health, issueJson)}};
}

void printFacts(const HostFacts& facts, const LiveUse& live)
{
    printLine(QString("%1: %2").arg(facts.hostName, facts.gpuSummary()));
    QList<QStringList> rows;
    QStringList users;
    for (const GpuParts& parts : facts.wholeGpus()) {
        const GpuUse use = live.of(parts.front());
        for (const Gpu& gpu : parts) {
            const bool isFirst = &gpu == &parts.front();
            rows << QStringList{QString::number(gpu.index),
                                isFirst ? gpu.name : "  ⤷ partition",
                                gpu.target,
                                gpu.memoryBytes > 0 ? formatBytes(gpu.memoryBytes) : QString(),
                                gpu.pci,
                                gpu.device,
                                isFirst ? describeUse(use, gpu).join(", ") : QString()};
        }
        if (!use.fault.isEmpty()) {
            users << QString("  GPU %1. %2").arg(parts.front().index).arg(describeFault(use));
        }
        for (const GpuProcess& process : use.processes) {
            users << QString("  On GPU %1, %2").arg(parts.front().index).arg(describeProcess(process));
        }
    }
    printTable(rows, "  ");
    std::ranges::for_each(users, printLine);
    printLine("  " + facts.systemSummary().join(", "));
    if (facts.mayBeLoginNode()) {
        printLine(QString("  It has Slurm. If it is a login node, run 'rockyard-cli host edit %1 --slurm'.")
                      .arg(facts.hostName));
    }
    if (facts.engine) {
        printLine(QString("  %1, %2 free").arg(describeEngine(*facts.engine), formatBytes(facts.engine->freeBytes)));
    }
}

void printProblems(const ProbeResult& result)
{
    if (result.error) {
        printError(*result.error);
    }
    for (const HealthIssue& issue : result.health) {
        const QString summary =
            issue.summary.contains(result.hostName) ? issue.summary : result.hostName + ": " + issue.summary;
        printError({summary, issue.fix.isEmpty() ? issue.advice : issue.advice + "\n  " + issue.fix, issue.detail});
    }
}

struct ProbeOptions : CommandOptions {
    QStringList hosts;
    bool all = false;
    QString filter;

    void declare(Syntax syntax) override
    {
        const Option names = syntax.texts("NAME", hosts, "The hosts' names");
        syntax.flag("--all", all, "Every host").excludes(names);
        syntax.text("--filter", filter, "Show only hosts that match, as in '4 free gfx942'");
    }
    void check() const override
    {
        if (!all && hosts.isEmpty()) {
            refuseUsage("NAME or --all is required");
        }
    }
};

int hostProbe(const Context& context, const ProbeOptions& options)
{
    std::vector<Host> hosts = options.all ? context.services.database.hosts() : std::vector<Host>();
    for (const QString& name : options.hosts) {
        hosts.push_back(storedHost(context.services, name));
    }
    std::mutex mutex;
    std::map<QString, ProbeResult> results;
    const auto keep = [&](const ProbeResult& result) {
        const std::scoped_lock lock(mutex);
        results[result.hostName] = result;
    };
    probeHosts(context.services, hosts, keep, context.stop);

    const HostFilter filter(options.filter);
    QJsonArray json;
    int status = 0;
    for (const Host& host : hosts) {
        ProbeResult& result = results[host.name];
        if (canAsk() && result.question) {
            try {
                settleLogin(context, host.name);
                probeHosts(context.services, {host}, keep, context.stop);
            } catch (const Error& error) {
                result.error = error;
            }
        }
        if (const auto reservation = checkReservation(host, QDateTime::currentDateTimeUtc())) {
            result.health.push_back(*reservation);
        }
        const bool wanted = filter.accepts(host, result);
        if (wanted && context.json) {
            json.append(probeJson(result));
        } else if (wanted && result.facts) {
            printFacts(*result.facts, result.use);
        }
        if (wanted || !result.facts) {
            printProblems(result);
        }
        status = result.facts ? status : 1;
    }
    if (context.json) {
        printJson(json);
    }
    return status;
}

} // namespace

void declareProbeCommand(Syntax hosts)
{
    hosts.command("probe", "Show hosts' GPUs, their use, the engine and what is wrong", hostProbe);
}

} // namespace rockyard::cli
