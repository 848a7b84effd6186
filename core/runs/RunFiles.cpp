#include "core/runs/RunFiles.h"

#include "core/backends/EngineFlags.h"
#include "core/backends/GpuFlags.h"
#include "core/backends/ImageVariables.h"
#include "core/backends/Scheduler.h"
#include "core/base/Json.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/inventory/NamedSecrets.h"
#include "core/launch/Containers.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/UserHome.h"
#include "core/launch/Variables.h"
#include "core/runs/RunPlan.h"

namespace rockyard {
namespace {

QString shellAssignments(const TextMap& values)
{
    QString text;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        text += name + '=' + shellQuote(value) + '\n';
    }
    return text;
}

QStringList wordsInside(const RunFiles& run, const QStringList& flags, const QString& homeMark)
{
    return QStringList{"/bin/sh",  "-c",     hostScript("runs/inside"),           "sh",
                       run.job.id, homeMark, run.job.run.nodes > 1 ? "ranks" : ""} +
           cacheSeeder(flags) + run.spec.startup.once(run.job.run.command);
}

/// As runs/queue.sh and runs/on-host.sh read them.
TextMap queueSettings(const RunFiles& run)
{
    const GpuDemand demand = demandOf(run.host, run.spec.image, run.options.gpus);
    const QString wish = QString("%1 %2 %3").arg(stableNames(demand.among)).arg(demand.count).arg(demand.shares);
    TextMap settings{{"uid", QString::number(run.host.account.uid)},
                     {"wanted", QString::number(demand.count)},
                     {"shares", demand.shares ? "yes" : ""},
                     {"line", demand.count > 0 ? shortHash(wish) : run.line},
                     {"has_partners", run.job.run.team.isEmpty() ? "" : "yes"},
                     {"gpu_label", containerGpusLabel}};
    QStringList rows;
    for (const Gpu& gpu : demand.among) {
        QStringList row{stableName(gpu), QString::number(gpu.index), gpu.id};
        if (gpu.isAmd()) {
            row << gpu.device.section('/', -1) << (gpu.isApu ? "gtt" : "vram");
        }
        rows << row.join(',');
        settings[QString("flags_of_gpu%1").arg(gpu.index)] = flagsOfOneGpu(run.host, gpu).join(' ');
    }
    settings["gpus"] = rows.join(' ');
    return settings;
}

/// A container that sets the user's home up as a launch does, and ends.
QStringList homeMaker(const RunFiles& run, const LaunchOptions& hidden)
{
    ContainerSpec spec = run.spec;
    spec.lifetime = Lifetime::Persistent;
    spec.gpus.clear();
    spec.wantsGpus = false;
    const LaunchPlan plan = withoutVariables(renderForEngine(run.host, spec), hidden);
    return QStringList{"--rm", "--label", ownerLabel(run.host.account)}
           << plan.arguments() << "--user" << "0:0" << "--entrypoint" << "/bin/sh" << spec.image.id << "-c"
           << hostScript("launch/set-up-user") << "sh" << userSetUpArguments(run.host, plan);
}

QString programForEngine(const RunFiles& run)
{
    const LaunchOptions hidden{.env = run.variables, .secrets = run.spec.secrets};
    LaunchPlan plan = withoutVariables(renderForEngine(run.host, run.spec), hidden);
    // The host adds those of the GPUs that it picks.
    plan.flags.erase(plan.flags.begin(), plan.flags.begin() + plan.gpuFlagCount);
    const QString homeMark = run.host.actsAsRootInside() ? QString()
                                                         : run.host.account.home + "/.rockyard/ready-" +
                                                               QString(run.spec.image.id).remove("sha256:").left(12);
    QStringList words{"--rm", "--interactive", "--log-driver=none", "--name", runContainerName(run.job)};
    words << "--label" << ownerLabel(run.host.account) << "--label" << containerImageLabel + ('=' + run.job.run.image)
          << "--label" << portsLabel(plan.ports) << plan.arguments() << "--no-healthcheck"
          << "--entrypoint=" << run.spec.image.id << wordsInside(run, plan.arguments(), homeMark);
    TextMap settings = queueSettings(run);
    settings.insert({{"engine", shellJoin(run.host.requireEngine().command)},
                     {"container", shellJoin(words)},
                     {"home_maker", homeMark.isEmpty() ? QString() : shellJoin(homeMaker(run, hidden))}});
    return shellAssignments(settings) + hostScripts({"runs/on-host", "runs/run"});
}

TextMap filesForScheduler(const RunFiles& run)
{
    const SlurmPlan plan = renderForSlurm(run.host, run.spec, run.options.slurm);
    const TextMap settings{{"wanted", QString::number(run.spec.gpuCount)},
                           {"container", shellJoin(wordsInside(run, plan.arguments, {}))}};
    return {{"run.sh", shellAssignments(settings) + hostScripts({"slurm/run", "runs/run"})},
            {"step", shellJoin(plan.step())},
            {"sbatch-flags", shellJoin(plan.resources(run.job.run.nodes))}};
}

} // namespace

TextMap RunFiles::make() const
{
    TextMap files =
        schedulerOf(host).allocates() ? filesForScheduler(*this) : TextMap{{"run.sh", programForEngine(*this)}};
    const QString places = shellAssignments({{"id", job.id},
                                             {"folder", job.run.folder},
                                             {"code", job.run.code ? codeFolderOf(host, *job.run.code) : QString()},
                                             {"seconds_to_save", QString::number(secondsToSave)}});
    files["run.sh"].prepend(places);
    files.insert({{"prepare.sh", places + hostScript("runs/prepare")},
                  {"remove.sh", places + hostScript("runs/remove")},
                  {"env.json", jsonText(options.env)},
                  {"variables", shellJoin(variableAssignments(variables)) + ' '}});
    if (!secrets.isEmpty()) {
        files.insert({{"secrets/variables", shellJoin(variableAssignments(secrets))},
                      {"secrets/lines", maskedPieces(secrets).join('\n')},
                      {"secrets/.mask", maskingScript(secrets)}});
    }
    return files;
}

QString runContainerName(const Job& job)
{
    return "rockyard-run-" + job.id;
}

bool isRunContainer(const QString& name)
{
    return name.startsWith(runContainerName({}));
}

} // namespace rockyard
