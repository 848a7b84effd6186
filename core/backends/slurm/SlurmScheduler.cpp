#include "core/backends/slurm/SlurmScheduler.h"

#include "core/backends/slurm/Cluster.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"

namespace rockyard {

QString SlurmScheduler::probeScript() const
{
    return hostScript("slurm/probe");
}

void SlurmScheduler::completeFacts(HostFacts& facts, const Sections& probe) const
{
    facts.gpus.clear();
    facts.engine.reset();
    facts.engineProblem.reset();
    facts.cluster = readCluster(probe);
    if (!probe.has("slurm")) {
        facts.engineProblem.emplace(
            tr("%1 is set to be a Slurm login node, but has no sinfo.").arg(facts.hostName),
            tr("Load Slurm's module in your shell profile there, or edit the host and untick Slurm (--no-slurm)."), "");
        return;
    }
    const Fields about(probe.text("slurm"));
    facts.engine = {.builder = factsOfWorker(facts).requireEngine().builder,
                    .command = {"sh", "-c", hostScript("slurm/archive-command"), "archives"},
                    .version = facts.cluster->version,
                    .rootless = true,
                    .storageFolder = facts.account.home + "/.local/state/rockyard/images",
                    .freeBytes = about.number("freeBlocks") * about.number("blockBytes"),
                    .isLoginNode = true};
}

// A compute node has the Podman that the job finds there, and the memory and processors that Slurm grants.
HostFacts SlurmScheduler::factsOfWorker(const HostFacts& host) const
{
    return {.hostName = host.hostName,
            .account = host.account,
            .engine = EngineFacts{
                .builder = Builder::Podman, .command = {"podman", "--cgroup-manager=cgroupfs"}, .rootless = true}};
}

Command SlurmScheduler::engineCall(const Host& host, const EngineFacts& /*engine*/, const QString& imageId,
                                   const QStringList& arguments) const
{
    const QString name = "rockyard-look-" + randomToken().left(8);
    const SlurmRequest brief{host.slurmDefaults.partition, host.slurmDefaults.account, "30"};
    return {hostScript("slurm/srun"),
            QStringList{name, {}, "srun", "--job-name=" + name, "--nodes=1", "--ntasks=1"} + brief.flags() +
                QStringList{"/bin/sh", "-c", hostScript("slurm/ask-engine"), "sh", imageId} + arguments};
}

Command SlurmScheduler::editsCall(const EngineFacts& /*engine*/, const QStringList& containers) const
{
    return {hostScript("slurm/in-shells"), QStringList{hostScript("slurm/edits-on-node")} + containers};
}

QString SlurmScheduler::jobScript(const QString& name) const
{
    return hostScripts({"slurm/jobs", name == "jobs/cancel" ? "slurm/cancel" : name});
}

std::optional<SlurmJob> SlurmScheduler::allocationFor(const Host& host, const SlurmRequest& request) const
{
    return SlurmJob{request.over(host.slurmDefaults)};
}

TextMap SlurmScheduler::jobFiles(const Job& job, const QString& program) const
{
    const SlurmJob slurm = job.slurm.value_or(SlurmJob());
    const QStringList node = slurm.node.isEmpty() ? QStringList() : QStringList{"--nodelist=" + slurm.node};
    return {{"run.sh", hostScripts({"slurm/build", program})},
            {"sbatch-flags", shellJoin(slurm.request.flags() + node)}};
}

void SlurmScheduler::readStatus(Job& job, const Fields& status) const
{
    SlurmJob slurm{job.slurm.value_or(SlurmJob()).request,
                   status.text("slurmId"),
                   status.text("slurmState"),
                   {},
                   status.text("slurmNode")};
    if (job.state == JobState::Interrupted && slurm.state == "CANCELLED") {
        job.state = JobState::Cancelled;
    }
    // Slurm's answer may be some seconds old, and it is not asked again once the job has an outcome.
    if (status.has("state") && QStringList{"PENDING", "RUNNING", "COMPLETING"}.contains(slurm.state)) {
        slurm.state = job.state == JobState::Cancelled ? "CANCELLED" : "COMPLETED";
    } else if (status.has("started") && slurm.state == "PENDING") {
        slurm.state = "RUNNING";
    }
    slurm.reason = slurm.state == "PENDING" ? status.text("slurmReason") : QString();
    job.slurm = slurm;
}

Diagnosis SlurmScheduler::explainInterruption(const Job& job) const
{
    const SlurmJob slurm = job.slurm.value_or(SlurmJob());
    if (slurm.state == "TIMEOUT" || slurm.state == "DEADLINE") {
        return {tr("The job ran out of its time limit, and Slurm ended it."), tr("Retry it with more time.")};
    }
    if (slurm.state == "PREEMPTED") {
        return {tr("The job was pre-empted: Slurm gave its node to one of higher priority."),
                tr("Retry it, if you can in a partition that is not pre-empted.")};
    }
    if (slurm.state == "OUT_OF_MEMORY") {
        return {tr("The job used more memory than it had asked for, and Slurm ended it."),
                tr("Retry it with more memory or fewer CPUs.")};
    }
    if (slurm.state == "NODE_FAIL" || slurm.state == "BOOT_FAIL") {
        return {tr("The job's node failed."), tr("Retry it.")};
    }
    return {tr("Slurm's job %1 ended before its work did (%2).").arg(slurm.id, slurm.state),
            tr("Read the end of its log, and check that the nodes can see the host's Job folder (--job-folder). Then "
               "retry it.")};
}

QString SlurmScheduler::describeWait(const Job& job) const
{
    const SlurmJob slurm = job.slurm.value_or(SlurmJob());
    return tr("Queued in Slurm as job %1: %2").arg(slurm.id, explainQueueReason(slurm.reason));
}

QString SlurmScheduler::describeAllocation(const Job& job) const
{
    const SlurmJob slurm = job.slurm.value_or(SlurmJob());
    return slurm.node.isEmpty() ? tr("Job %1").arg(slurm.id) : tr("Job %1 on %2").arg(slurm.id, slurm.node);
}

} // namespace rockyard
