#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/backends/Backend.h"
#include "core/backends/Engine.h"
#include "core/inventory/Inventory.h"
#include "core/probe/HostFilter.h"

namespace rockyard {
ROCKYARD_JSON(Gpu, index, vendor, name, target, pci, device, memoryBytes, computeUnits, partitionMode) // NOLINT
ROCKYARD_JSON(GpuProcess, pid, user, command, container, memoryBytes)                                  // NOLINT
ROCKYARD_JSON(RdmaDevice, name, link, rate, active)                                                    // NOLINT
ROCKYARD_JSON(HealthIssue, id, blocks, summary, advice, fix)                                           // NOLINT
} // namespace rockyard

namespace rockyard::cli {
namespace {

Json gpuJson(const Gpu& gpu, const GpuUse& use)
{
    const Json live{
        {"free", use.isFree(gpu)},    {"fault", orNull(use.fault)},
        {"asleep", use.isAsleep},     {"busyPercent", use.busyPercent},
        {"usedBytes", use.usedBytes}, {"totalBytes", use.totalBytes},
        {"celsius", use.celsius},     {"watts", use.watts},
        {"capWatts", use.capWatts},   {"processes", withNulls(use.processes, {"user", "command", "container"})}};
    Json json = withNulls(gpu, {"partitionMode"});
    json.update({{"partition", gpu.partition < 0 ? Json() : Json(gpu.partition)}, {"apu", gpu.isApu}, {"use", live}});
    return json;
}

Json engineJson(const EngineFacts& engine)
{
    return {
        {"name", backendOf(engine).name}, {"version", engine.version},      {"builder", builderName(engine.builder)},
        {"rootless", engine.rootless},    {"runtime", engine.runtime},      {"storageFolder", engine.storageFolder},
        {"freeBytes", engine.freeBytes},  {"freeInodes", engine.freeInodes}};
}

Json systemJson(const HostFacts& facts)
{
    return {{"os", facts.system},
            {"kernel", facts.kernel},
            {"cpus", facts.cpus},
            {"memoryBytes", facts.memoryBytes},
            {"amdDriver", orNull(facts.amdDriver.version)},
            {"nvidiaDriver", orNull(facts.nvidiaDriver.version)},
            {"hiddenGpus", facts.hiddenGpus},
            {"rdma", facts.rdma},
            {"wsl2", facts.isWsl},
            {"selinuxEnforcing", facts.selinuxEnforcing}};
}

Json probeJson(const ProbeResult& probe)
{
    const HostFacts facts = probe.facts ? *probe.facts : HostFacts();
    return {{"name", probe.hostName},
            {"ok", probe.facts != nullptr},
            {"error", orNull(probe.error ? probe.error->message() : QString())},
            {"gpus", toJsonArray(facts.gpus, [&](const Gpu& gpu) { return gpuJson(gpu, probe.use.of(gpu)); })},
            {"engine", facts.engine ? engineJson(*facts.engine) : Json()},
            {"engineError", orNull(facts.engineProblem ? facts.engineProblem->message() : QString())},
            {"system", probe.facts ? systemJson(facts) : Json()},
            {"health", withNulls(probe.health, {"fix"})}};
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
    const QStringList& hosts = syntax.texts("NAME", "The hosts' names");
    const bool& all = syntax.flag("--all", "Every host", {.excludes = "NAME"});
    const QString& filter = syntax.text("--filter", "Show only hosts that match this filter, such as '4 free gfx942'");

    void check() const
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
    Json json = Json::array();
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
            json.push_back(probeJson(result));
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
    hosts.command("probe", "Check hosts, and show their GPUs, GPU use, container engine and problems", hostProbe);
}

} // namespace rockyard::cli
