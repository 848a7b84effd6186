#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/JobOutput.h"
#include "app/cli/LaunchingOptions.h"
#include "app/cli/Login.h"
#include "app/cli/RunOutput.h"
#include "app/cli/Tunnels.h"
#include "core/base/Quoting.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/Jobs.h"
#include "core/launch/SyncedLaunch.h"
#include "core/runs/NetworkTest.h"
#include "core/runs/Outputs.h"
#include "core/runs/Revisit.h"
#include "core/runs/RunPlan.h"

namespace rockyard::cli {
namespace {

struct SubmitOptions : LaunchingOptions {
    const QStringList& each = syntax.texts(
        "--each", "Submit one run for each value, as VARIABLE=A,B,...; may be repeated", {.repeated = true});
    const std::vector<int>& ports = portOption(syntax);
    const std::optional<int>& nodes =
        syntax.number("--nodes", "The number of Slurm nodes; each gets one container and its own GPUs",
                      {.within = {{1, 4096}}, .heading = SlurmOptions::heading});
    const bool& detach = syntax.flag("--detach", "Return once the run is submitted");
    const QStringList& command = syntax.rest();

    void check() const { checkImage(); }
};

int printRunCommand(const Context& context, RunRequest request)
{
    const HostSession host = logInAndProbe(context, request.launch.host);
    const ImageFacts image = findImageForNodes(host, request.launch, context.stop);
    const RunPreview preview = previewRun(context.services.folders, storedHost(context.services, request.launch.host),
                                          host.facts, image, request);
    std::ranges::for_each(preview.plan.notes, printNote);
    return printResult(context, preview.command, shellJoin(preview.command));
}

int submit(const Context& context, const SubmitOptions& options)
{
    const QStringList hosts = options.host.split(',', Qt::SkipEmptyParts);
    RunRequest request{.launch = requestOf(context, options, hosts.value(0)),
                       .moreHosts = hosts.mid(1),
                       .command = options.command,
                       .nodes = options.nodes.value_or(1)};
    if (options.gpus.isNull() && options.profile.isEmpty()) {
        request.launch.options.gpus = usualRunGpus;
    }
    if (!options.ports.empty()) {
        request.launch.options.ports = QList<int>(options.ports.begin(), options.ports.end());
    }
    std::ranges::transform(options.each, std::back_inserter(request.each), parseVariation);
    if (options.print) {
        return printRunCommand(context, request);
    }
    const std::vector<Job> runs = submitAndFollow(context, request, options.detach);
    if (context.json) {
        printJson(toJsonArray(runs, runJson));
    }
    return options.detach ? 0 : exitStatusOf(runs);
}

struct FetchOptions : SomeJobs {
    const QString& folder =
        syntax.text("--to", "The folder on this computer to download the outputs to", {.required = true});
    const bool& replace = syntax.flag("--replace", "Replace files there that are not from an earlier fetch");
};

int jobFetch(const Context& context, const FetchOptions& options)
{
    QStringList copied;
    QStringList skipped;
    for (const Job& job : namedJobs(context, options)) {
        const QString inner = options.all ? outputsName(job) + '/' : QString();
        try {
            const Transfer transfer =
                fetchOutputs(context.services, job, options.folder + '/' + inner, options.replace, {}, context.stop);
            copied << shownPaths(transfer.copied).replaceInStrings(QRegularExpression("\\A"), inner);
            skipped << shownPaths(transfer.skipped).replaceInStrings(QRegularExpression("\\A"), inner);
        } catch (const WouldOverwrite& problem) {
            throw Error(problem.summary(), "Choose another folder, or add --replace.");
        }
    }
    if (!skipped.isEmpty()) {
        printNote("These were left out, since they changed during the download, can't be read, or are links that lead "
                  "outside: " +
                  skipped.mid(0, 20).join(", "));
    }
    return printResult(context, {{"path", options.folder}, {"copied", copied}, {"skipped", skipped}},
                       QString("Fetched %1 new or changed %2 to %3.")
                           .arg(copied.size())
                           .arg(copied.size() == 1 ? "file" : "files", options.folder));
}

int jobForward(const Context& context, const OneJob& options)
{
    const Job job = refreshJob(context.services, namedJob(context, options), context.stop);
    if (job.run.ports.isEmpty() || !job.isRunning()) {
        throw Error(QString(job.isRunning() ? "Job %1 has no ports." : "Job %1 has ended.").arg(job.id),
                    "Submit a run with --port.");
    }
    return Tunnels(context, logInAndProbe(context, job.host).facts, containerOfRun(job)).serveAsResult(context);
}

struct NetworkOptions : CommandOptions {
    const QString& image = syntax.text("IMAGE", "The image", {.required = true});
    const QStringList& hosts = syntax.texts("--host", "The hosts' names, separated by commas",
                                            {.required = true, .withCommas = true, .repeated = true});
    const QStringList& mounts = syntax.texts(
        "--mount", "Mount a path of each host, as PATH[:TARGET][:ro]; may be repeated", {.repeated = true});
    const QStringList& variables =
        syntax.texts("--env", "Set a variable, as NAME=VALUE; may be repeated", {.repeated = true});
};

Json findingJson(const NetworkFinding& finding)
{
    return {{"check", finding.check},
            {"state", finding.stateName()},
            {"text", finding.text},
            {"advice", orNull(finding.advice)},
            {"gigabits", finding.gigabits}};
}

int networkTest(const Context& context, const NetworkOptions& options)
{
    LaunchRequest request{.image = options.image};
    std::ranges::transform(options.mounts, std::back_inserter(request.options.mounts), parseMount);
    assignInto(request.options.env, options.variables, "NAME=VALUE");
    for (const QString& host : options.hosts) {
        settleLogin(context, host);
    }
    const Network network = testNetwork(context.services, options.hosts, request, startNotes(), context.stop);
    Json json = Json::array();
    for (const NetworkHost& host : network.hosts) {
        json.push_back({{"host", host.name},
                        {"address", orNull(host.address)},
                        {"interface", orNull(host.interface)},
                        {"rdmaDevices", host.devices},
                        {"gidIndex", host.gidIndex()},
                        {"findings", toJsonArray(host.findings, findingJson)}});
        QList<QStringList> rows;
        for (const NetworkFinding& finding : host.findings) {
            rows << QStringList{finding.stateName(), finding.title(), finding.text};
            if (!finding.advice.isEmpty()) {
                rows << QStringList{"", "", finding.advice};
            }
        }
        printSection(host.name, context.json ? QList<QStringList>() : rows);
    }
    if (context.json) {
        printJson(json);
    }
    return network.hasFailed() ? 1 : 0;
}

} // namespace

void declareRunCommands(Syntax program, Syntax jobs)
{
    program.command("submit", "Run the command after -- as a job that waits for GPUs, on one host or several", submit);
    jobs.command("fetch", "Download what a run has written to ROCKYARD_OUTPUT", jobFetch);
    jobs.command("forward", "Forward a run's ports to this computer", jobForward);
    program.group("network", "The network between hosts")
        .command("test", "Check routes, RDMA and limits in an image's containers, and measure the bandwidth",
                 networkTest);
}

} // namespace rockyard::cli
