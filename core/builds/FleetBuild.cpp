#include "core/builds/FleetBuild.h"

#include "core/backends/Backend.h"
#include "core/backends/Scheduler.h"
#include "core/base/Task.h"
#include "core/builds/Gates.h"
#include "core/builds/Progress.h"
#include "core/images/ImageNames.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/inventory/Registry.h"
#include "core/jobs/JobLog.h"
#include "core/jobs/Jobs.h"

namespace rockyard {
namespace {

// A recipe that is at fault fails on every host alike.
constexpr qsizetype mostBuilderTries = 3;

auto fitnessOf(const HostFacts& host, bool hasBuiltBefore)
{
    const EngineFacts& engine = host.requireEngine();
    const qint64 compilers = std::min<qint64>(host.cpus, host.freeMemoryBytes / (qint64{2} << 30));
    // A login node's own size says nothing, and its builds wait in a queue.
    return std::tuple(engine.freeBytes > (qint64{20} << 30), hasBuiltBefore, backendOf(engine).runsContainers,
                      compilers, backendOf(engine).builder.runsStagesSideBySide, engine.freeBytes);
}

/// The recipe's own steps would fail anywhere.
bool isHostsFault(const Job& job)
{
    const auto failed = std::ranges::find(job.steps, StepState::Failed, &BuildStep::state);
    const bool inRecipe = failed != job.steps.end() && (!failed->isPhase() || failed->stage == "check");
    return job.state == JobState::Interrupted ||
           (job.state == JobState::Failed && (!inRecipe || !job.diagnosis.value_or(Diagnosis()).fix.isEmpty()));
}

Error failureOf(const Job& job)
{
    const Diagnosis diagnosis = job.diagnosis.value_or(Diagnosis{tr("The build was cancelled."), tr("Build again.")});
    return {diagnosis.summary, diagnosis.advice, diagnosis.excerpt};
}

class GroupBuild {
public:
    GroupBuild(Services& services, BuildRequest request, BuildGroup group, Deliveries& deliveries)
        : m_services(services), m_request(std::move(request)), m_hosts(std::move(group.hosts)), m_deliveries(deliveries)
    {
        for (const QString& host : m_hosts) {
            m_deliveries.change(host, [&](Delivery& delivery) { delivery.targets = group.targets; });
        }
    }

    void run(const CopyRoute& route, const std::stop_token& stop)
    {
        try {
            m_request.sharesLayers = !route.overSsh && m_hosts.size() > 1 && findRegistry(m_services).isSet();
            const Job job = buildSomewhere(stop);
            m_deliveries.change(job.host, [&job](Delivery& delivery) {
                delivery.state = Delivery::State::Built;
                delivery.text = tr("Built in %1").arg(formatDuration(job.seconds()));
                delivery.share.reset();
                delivery.image = job.build.image;
            });
            m_hosts.removeAll(job.host);
            if (!m_hosts.isEmpty()) {
                const HostSession builder = probeHostOnce(m_services, job.host, stop);
                const ImageFacts image =
                    requireImage(builder, {.image = job.build.image, .imageId = job.build.imageId}, stop);
                deliverImage(m_services, builder, image, m_hosts, route,
                             m_request.replacesName ? Replacing::Any : Replacing::Own, m_deliveries, stop);
            }
        } catch (const Error& error) {
            m_deliveries.fail(m_hosts, error);
        }
    }

private:
    /// A host that can't build, for want of the base, of room or of a way to the sources, may still take the image.
    Job buildSomewhere(const std::stop_token& stop)
    {
        std::optional<Error> first;
        const QStringList builders = m_hosts.mid(0, mostBuilderTries);
        for (const QString& host : builders) {
            const bool isLast = host == builders.back();
            Job job;
            m_deliveries.set(host, Delivery::State::Building, tr("Preparing"));
            try {
                job = start(host, isLast, stop);
            } catch (const ImageNameTaken& taken) {
                m_deliveries.fail({host}, taken);
                m_hosts.removeAll(host);
                first = first.value_or(taken);
                continue;
            } catch (const Error& error) {
                m_deliveries.set(host, Delivery::State::Waiting, error.summary());
                first = first.value_or(error);
                continue;
            }
            // From here on an error says nothing about the job, which may still run, so no other host takes over.
            job = withDiagnosis(m_services, follow(job, stop), stop);
            if (job.state == JobState::Succeeded) {
                return job;
            }
            if (!isHostsFault(job) || isLast) {
                m_deliveries.fail({host}, failureOf(job));
                throw Error(tr("The build on %1 made no image for this host.").arg(host), failureOf(job).summary());
            }
            m_deliveries.set(host, Delivery::State::Waiting, failureOf(job).summary());
            first = first.value_or(failureOf(job));
        }
        throw first.value_or(Error(tr("There is no host to build on."), tr("Choose one.")));
    }

    Job start(const QString& host, bool isLast, const std::stop_token& stop)
    {
        BuildRequest request = m_request;
        request.host = host;
        request.slurm = schedulerOf(storedHost(m_services, host)).allocates() ? request.slurm : SlurmRequest();
        using Kind = BuildGate::Kind;
        BuildGate gate = nextGate(m_services, request, stop);
        QStringList warnings;
        // Nobody is asked. A doubtful host builds only if no other is left.
        if (gate.kind == Kind::Reservation && isLast) {
            warnings << gate.reason.summary();
            gate = nextGate(m_services, gate.passed(request), stop);
        }
        if (gate.kind == Kind::NameTaken) {
            throw ImageNameTaken(gate.reason.summary());
        }
        if (gate.kind < (isLast ? Kind::DiskShort : Kind::Changes)) {
            throw Error(gate.reason.summary(),
                        gate.kind == Kind::DiskShort ? tr("Free some space there.") : gate.reason.advice());
        }
        PreparedBuild& build = gate.build;
        build.job.warnings << build.cautions << warnings;
        if (build.forecast.hasNewBase) {
            m_deliveries.set(host, Delivery::State::Building, build.forecast.changes.front());
            build.job.warnings << build.forecast.changes.front();
        }
        return startJob(m_services, build.job, build.files, stop);
    }

    Job follow(const Job& job, const std::stop_token& stop)
    {
        for (const QString& host : m_hosts) {
            m_deliveries.change(host, [&](Delivery& delivery) {
                delivery.job = job.id;
                delivery.text = host == job.host ? tr("Starting") : tr("Waiting for the build on %1").arg(job.host);
            });
        }
        const std::vector<Job> history = m_services.database.jobs();
        const auto tell = [&, host = job.host](const QString& text) {
            m_deliveries.set(host, Delivery::State::Building, text);
        };
        return watchJob(
            m_services, job,
            [&](const Job& now) {
                tell(now.isQueued() ? schedulerOf(now).describeWait(now) : progressOf(now, history).describe());
            },
            [&](const std::optional<Error>& problem) { tell(problem ? problem->summary() : tr("Reconnected")); }, stop);
    }

    Services& m_services;
    BuildRequest m_request;
    QStringList m_hosts;
    Deliveries& m_deliveries;
};

} // namespace

std::vector<BuildGroup> groupForBuilding(std::vector<HostFacts> hosts, const QString& recipe,
                                         const QStringList& fixedTargets, const std::vector<Job>& history)
{
    QSet<QString> builders;
    for (const Job& job : history) {
        if (job.build.lock.recipe == recipe && !job.build.imageId.isEmpty()) {
            builders << job.host;
        }
    }
    std::ranges::stable_sort(hosts, std::greater(),
                             [&](const HostFacts& host) { return fitnessOf(host, builders.contains(host.hostName)); });
    std::vector<BuildGroup> groups;
    for (const HostFacts& host : hosts) {
        QStringList targets = fixedTargets.isEmpty() ? host.buildTargets() : fixedTargets;
        targets.sort();
        const auto group = std::ranges::find(groups, targets, &BuildGroup::targets);
        (group == groups.end() ? groups.emplace_back(BuildGroup{targets}) : *group).hosts << host.hostName;
    }
    return groups;
}

std::vector<Delivery> buildOnHosts(Services& services, const BuildRequest& request, const QStringList& hosts,
                                   const CopyRoute& route, const DeliveryReport& report, const std::stop_token& stop)
{
    Deliveries deliveries(hosts, report);
    std::vector<HostFacts> ready(hosts.size());
    runConcurrently(ready.size(), [&](std::size_t index) {
        const QString& name = hosts[static_cast<qsizetype>(index)];
        deliveries.attempt(name, [&] {
            const HostFacts facts = probeHostNow(services, name, stop).facts;
            facts.requireEngine();
            ready[index] = facts;
        });
    });
    std::erase_if(ready, [](const HostFacts& facts) { return !facts.engine; });
    const std::vector<BuildGroup> groups =
        groupForBuilding(std::move(ready), request.recipe.name,
                         request.lock ? request.lock->targets : request.recipe.targets, services.database.jobs());
    runConcurrently(groups.size(), [&](std::size_t index) {
        GroupBuild(services, request, groups[index], deliveries).run(route, stop);
    });
    return deliveries.all();
}

} // namespace rockyard
