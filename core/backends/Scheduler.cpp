#include "core/backends/Scheduler.h"

#include "core/backends/slurm/Cluster.h"
#include "core/backends/slurm/SlurmScheduler.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

namespace rockyard {
namespace {

const Scheduler& chooseScheduler(bool isSlurm)
{
    static const Scheduler itself;
    static const SlurmScheduler slurm;
    return isSlurm ? slurm : itself;
}

} // namespace

QStringList Scheduler::engines(const Host& host) const
{
    return host.engine.isEmpty() ? knownEngines() : QStringList{host.engine};
}

Command Scheduler::engineCall(const Host& /*host*/, const EngineFacts& engine, const QString& /*imageId*/,
                              const QStringList& arguments) const
{
    return Command::program(engine.command + arguments);
}

Command Scheduler::editsCall(const EngineFacts& engine, const QStringList& containers) const
{
    return {hostScript("builds/edits-on-host"), QStringList{shellJoin(engine.command)} + containers};
}

QString Scheduler::jobScript(const QString& name) const
{
    return hostScript(name);
}

std::optional<SlurmJob> Scheduler::allocationFor(const Host& host, const SlurmRequest& request) const
{
    if (request != SlurmRequest()) {
        throw notALoginNode(host.name);
    }
    return std::nullopt;
}

TextMap Scheduler::jobFiles(const Job& /*job*/, const QString& program) const
{
    return {{"run.sh", hostScript(program)}};
}

Diagnosis Scheduler::explainInterruption(const Job& /*job*/) const
{
    return {tr("The job was interrupted: its host restarted, or its process was killed."), tr("Retry it.")};
}

QString Scheduler::describeWait(const Job& job) const
{
    QStringList owners = job.waitingFor;
    owners.removeDuplicates();
    const qsizetype count = job.waitingFor.size();
    return tr("Waiting for %1 on %2, started by %3")
        .arg(count == 1 ? tr("a build") : tr("%1 builds").arg(count), job.host, owners.join(tr(" and ")));
}

const Scheduler& schedulerOf(const Host& host)
{
    return chooseScheduler(host.slurm);
}

const Scheduler& schedulerOf(const HostFacts& host)
{
    return chooseScheduler(host.cluster.has_value());
}

const Scheduler& schedulerOf(const Job& job)
{
    return chooseScheduler(job.slurm.has_value());
}

} // namespace rockyard
