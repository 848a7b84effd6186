#include "core/runs/Submit.h"

#include "core/backends/Scheduler.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/files/FolderContent.h"
#include "core/files/FrozenCopy.h"
#include "core/files/SyncedFolders.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/Jobs.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/Mounts.h"
#include "core/launch/SyncedLaunch.h"
#include "core/launch/UserHome.h"
#include "core/launch/Variables.h"
#include "core/remote/LocalConnection.h"
#include "core/runs/NetworkTest.h"
#include "core/runs/Revisit.h"
#include "core/runs/RunFiles.h"
#include "core/runs/RunPlan.h"
#include "core/runs/Submissions.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

QStringList changesOfFolder(const QString& folder, const std::stop_token& stop)
{
    constexpr qsizetype mostNamed = 200;
    const QStringList status{
        "git", "--no-optional-locks", "-C",     folder,    "-c",          "core.quotePath=false",
        "-c",  "color.status=false",  "status", "--short", "--no-branch", "--untracked-files=normal",
        "."};
    const QStringList lines = QString::fromUtf8(runLocally(status, stop).out).split('\n', Qt::SkipEmptyParts);
    return lines.size() > mostNamed ? lines.mid(0, mostNamed) << tr("and %1 more").arg(lines.size() - mostNamed)
                                    : lines;
}

class Submitter {
public:
    Submitter(Services& services, RunRequest request, RunReport report, std::stop_token stop)
        : m_services(services), m_request(std::move(request)), m_combinations(combinationsOf(m_request)),
          m_report(std::move(report)), m_stop(std::move(stop))
    {
    }

    std::vector<Job> submit()
    {
        m_sites = reachSites(m_services, m_request.hosts(), m_stop);
        refuseEarly();
        bringImage(m_services, m_sites, m_request.launch, m_report, m_stop);
        settleOptions();
        m_models.resize(m_sites.size());
        runConcurrently(m_sites.size(), [this](std::size_t rank) { m_models[rank] = prepareSite(rank); });
        if (isTeam()) {
            requireSameCode();
            checkHostsTogether();
            return startTeams();
        }
        return startInTurn();
    }

private:
    bool isTeam() const { return m_sites.size() > 1; }

    // Before an image is copied for hours.
    void refuseEarly() const
    {
        for (const Site& site : m_sites) {
            const Host host = storedHost(m_services, site.name());
            if (schedulerOf(host).allocationFor(host, m_request.launch.options.slurm)) {
                continue;
            }
            if (m_request.nodes > 1) {
                throw Error(tr("%1 is one machine, so it can't provide several nodes.").arg(host.name),
                            tr("Name several hosts, or choose a Slurm login node."));
            }
            demandOf(site.host.facts, {}, m_request.launch.options.gpus);
        }
    }

    void settleOptions()
    {
        const ImageFacts& image = m_sites.front().image;
        m_options = m_request.launch.options;
        if (schedulerOf(m_sites.front().host.facts).allocates()) {
            m_options = withClusterDefaults(m_services, m_request.launch);
        }
        m_options = withSyncedFolder(m_services.folders, m_options, image);
        if (isTeam()) {
            m_options.hostNetwork = true;
            m_options.rdma = m_options.rdma.value_or(image.launch.rdma || allHaveRdma(m_sites));
        }
        const LaunchOptions valued = withSecretValues(m_services, m_options.withVariablesOf(image.launch), m_stop);
        for (const QString& variable : valued.secrets.keys()) {
            m_secrets[variable] = valued.env[variable];
            if (std::ranges::count(m_request.each, variable, &Variation::name) > 0) {
                throw Error(tr("%1 is a secret, so it can't be varied.").arg(variable),
                            tr("Remove it from Sweep (--each) or from Secrets (--secret)."));
            }
        }
    }

    /// Gives its warnings.
    QStringList freezeCode(const Site& site, RunCode& code) const
    {
        const QString root = requireProject(m_options.sync.value_or(QString()));
        m_report(tr("Sending %1 to %2…").arg(root, site.name()));
        const FrozenCopy frozen = freezeOnHost(m_services.folders, site.host.connection,
                                               {.root = root,
                                                .purpose = "folder",
                                                .files = listAsGit(root.toStdString(), {}, m_stop).paths,
                                                .place = "runs/" + code.id + "/code",
                                                .agreesToSize = m_request.launch.agreesToSync},
                                               m_stop);
        rememberSyncedFolder(m_services.folders, root);
        code.hash = frozen.hash;
        code.commit = commitOfFolder(root, m_stop);
        code.changes = code.commit.isEmpty() ? QStringList() : changesOfFolder(root, m_stop);
        return frozen.warnings;
    }

    /// Gives what all jobs on that host have in common.
    Job prepareSite(std::size_t rank) const
    {
        const Site& site = m_sites[rank];
        const Host host = storedHost(m_services, site.name());
        Job model{.host = host.name, .kind = runKind, .partOf = m_request.partOf};
        RunRecord& run = model.run;
        run = {.image = m_request.launch.image,
               .imageId = site.image.id,
               .command = m_request.command,
               .options = m_request.launch.options,
               .nodes = m_request.nodes,
               .folder = runFolderOf(host, site.host.facts, m_id),
               .submission = m_id,
               .rank = static_cast<int>(rank)};
        run.options.env.clear();
        run.options.sync.reset();
        if (m_options.sync) {
            run.code = {QString("%1-%2").arg(m_id).arg(rank), syncIdOf(*m_options.sync), syncedCopyOf(*m_options.sync)};
        } else if (m_request.frozenCode.contains(host.name)) {
            run.code = m_request.frozenCode.at(host.name);
        }
        LaunchPlan plan = planRun(site.host.facts, specifyRun(site.host.facts, site.image, m_options, run), m_options);
        requireSomeCommand(run.command, plan);
        run.usualCommand = run.command.isEmpty() ? plan.startup.command : QString();
        run.ports = plan.ports;
        run.onHostNetwork = !schedulerOf(host).allocates() && plan.arguments().contains("--network=host");
        model.warnings = plan.notes;
        if (schedulerOf(host).allocates()) {
            model.slurm = SlurmJob{m_options.slurm};
        }
        std::erase_if(plan.mounts, [&run](const Mount& mount) { return isWithin(mount.source, run.folder); });
        checkMounts(*site.host.connection, plan, m_stop);
        labelHomeVolume(site.host, plan, m_stop);
        if (m_options.sync && run.code) {
            model.warnings << freezeCode(site, *run.code);
        }
        noteWhatWasSent(m_services.folders, model, m_options.sync.has_value());
        return model;
    }

    void requireSameCode() const
    {
        const auto hashOf = [](const Job& model) { return model.run.code.value_or(RunCode()).hash; };
        if (std::ranges::count(m_models, hashOf(m_models.front()), hashOf) < std::ssize(m_models)) {
            throw Error(tr("The folder changed while it was sent, so the hosts would not run the same code."),
                        tr("Run it again."));
        }
    }

    void checkHostsTogether()
    {
        m_report(tr("Checking the network…"));
        m_network = checkNetwork(m_services, m_sites, m_options, static_cast<int>(m_combinations.size()), m_stop);
        for (std::size_t rank = 0; rank < m_sites.size(); ++rank) {
            const NetworkHost& host = m_network.hosts[rank];
            m_models[rank].run.clockLead = host.clockLead;
            m_models[rank].run.teamSize = static_cast<int>(m_sites.size());
            const QString planned = m_models[rank].warnings.join(' ');
            for (const NetworkFinding& finding : host.findings) {
                if (finding.state == NetworkFinding::State::Failed && finding.check == reachCheck) {
                    throw Error(finding.text, finding.advice);
                }
                // The plan may have said as much.
                if (finding.isTrouble() && (finding.advice.isEmpty() || !planned.contains(finding.advice))) {
                    m_models[rank].warnings << finding.text + ' ' + finding.advice;
                }
            }
        }
    }

    Job startOne(std::size_t rank, std::size_t number) const
    {
        const Site& site = m_sites[rank];
        const HostFacts& host = site.host.facts;
        Job job = m_models[rank];
        job.id = newJobId();
        job.run.folder = runFolderOf(storedHost(m_services, job.host), host, job.id);
        job.run.varied = m_combinations[number];
        job.run.team = isTeam() ? QString("%1-%2").arg(m_id).arg(number) : QString();
        LaunchOptions options = m_options;
        options.env.insert(job.run.varied);
        const ContainerSpec spec = specifyRun(host, site.image, options, job.run);
        TextMap variables{{"ROCKYARD_OUTPUT", outputInContainer}};
        if (!site.image.env.contains("PYTHONUNBUFFERED")) {
            variables["PYTHONUNBUFFERED"] = "1"; // Without a terminal, Python would hold its lines back.
        }
        if (isTeam()) {
            variables.insert(m_network.variablesOf(rank));
            variables.insert({{"MASTER_ADDR", m_network.hosts.front().address},
                              {"MASTER_PORT", QString::number(m_network.ports.value(static_cast<qsizetype>(number)))},
                              {"NNODES", QString::number(m_sites.size())},
                              {"NODE_RANK", QString::number(rank)},
                              {"GPUS_PER_NODE", QString::number(spec.gpuCount)}});
        }
        variables.insert(spec.variables);
        const QString line = !isTeam() && std::ssize(m_combinations) > host.cpus
                                 ? QString("%1-%2").arg(m_id).arg(number % std::max(host.cpus, 1))
                                 : QString();
        return startJob(m_services, job, RunFiles{host, job, spec, m_options, variables, m_secrets, line}.make(),
                        m_stop);
    }

    std::vector<Job> startInTurn() const
    {
        std::vector<Job> jobs;
        try {
            for (std::size_t number = 0; number < m_combinations.size(); ++number) {
                if (number % 20 == 19) {
                    m_report(tr("Submitting run %1 of %2…").arg(number + 1).arg(m_combinations.size()));
                }
                jobs.push_back(startOne(0, number));
            }
        } catch (const Cancelled&) {
            withdraw(jobs); // Half a sweep is not what was asked for.
            throw;
        } catch (const Error& error) {
            if (jobs.empty()) {
                throw;
            }
            throw Error(tr("%1 Only the first %2 of the %3 runs were submitted.")
                            .arg(error.summary())
                            .arg(jobs.size())
                            .arg(m_combinations.size()),
                        error.advice(), error.detail());
        }
        return refreshJobs(m_services, jobs, m_stop);
    }

    // Each holds its GPUs and waits. One that is left waiting by a lost connection gives them back after two minutes.
    std::vector<Job> startTeams() const
    {
        std::vector<std::vector<Job>> started(m_sites.size());
        try {
            runConcurrently(m_sites.size(), [&](std::size_t rank) {
                for (std::size_t number = 0; number < m_combinations.size(); ++number) {
                    Job& job = started[rank].emplace_back(startOne(rank, number));
                    job = refreshJob(m_services, job, m_stop);
                    if (!job.isRunning()) {
                        const Diagnosis why = job.diagnosis.value_or(Diagnosis{tr("The run was stopped.")});
                        throw Error(why.summary, why.advice);
                    }
                }
            });
            runConcurrently(m_sites.size(), [&](std::size_t rank) {
                Command go{hostScript("runs/go")};
                std::ranges::transform(started[rank], std::back_inserter(go.arguments), &Job::id);
                m_sites[rank].host.connection->run(go, {}).require(
                    tr("The run could not be started on %1.").arg(m_sites[rank].name()), tr("Run it again."));
            });
        } catch (const std::exception&) {
            runConcurrently(started.size(), [&](std::size_t rank) { withdraw(started[rank]); });
            throw;
        }
        std::vector<Job> jobs;
        for (std::size_t number = 0; number < m_combinations.size(); ++number) {
            std::ranges::transform(started, std::back_inserter(jobs),
                                   [number](const auto& own) { return own[number]; });
        }
        return jobs;
    }

    void withdraw(const std::vector<Job>& jobs) const
    {
        try {
            cancelRuns(m_services, jobs, {});
            for (const Job& job : isTeam() ? jobs : std::vector<Job>()) {
                removeJob(m_services, job, {});
            }
        } catch (const Error& problem) {
            spdlog::warn("{}", problem.what());
        }
    }

    Services& m_services;
    const RunRequest m_request;
    const std::vector<TextMap> m_combinations;
    const RunReport m_report;
    const std::stop_token m_stop;
    const QString m_id = newJobId();
    std::vector<Site> m_sites;
    LaunchOptions m_options;
    TextMap m_secrets;
    std::vector<Job> m_models;
    Network m_network;
};

} // namespace

std::vector<Job> submitRuns(Services& services, const RunRequest& request, const RunReport& report,
                            const std::stop_token& stop)
{
    return Submitter(services, request, report, stop).submit();
}

} // namespace rockyard
