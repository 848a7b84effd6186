#include "core/runs/NetworkTest.h"

#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/files/HostFolder.h"
#include "core/launch/OneOffRun.h"
#include "core/runs/NetworkChecks.h"
#include "core/runs/Routes.h"

namespace rockyard {
namespace {

using Outcome = NetworkFinding::State;

QStringList scriptWords(const QString& name, const QStringList& arguments = {})
{
    return QStringList{"/bin/sh", "-c", hostScript(name), "sh"} + arguments;
}

QString lastLinesOf(const QString& output)
{
    const QStringList lines = output.split('\n', Qt::SkipEmptyParts).filter(QRegularExpression(R"(\w)"));
    return lines.mid(std::max<qsizetype>(lines.size() - 3, 0)).join(' ').simplified().left(400);
}

/// Containers on the hosts' own network, which do nothing but what they are given.
class Probes {
public:
    Probes(Services& services, const std::vector<Site>& sites, LaunchOptions options, std::stop_token stop)
        : m_services(services), m_sites(sites), m_options(std::move(options)), m_stop(std::move(stop))
    {
        m_options.sync = m_options.setup = QString();
        m_options.entrypoint = false;
        m_options.hostNetwork = true;
    }

    /// Dropping the channel ends the container.
    Channel start(std::size_t rank, const QStringList& command, const QString& gpus = "none",
                  TextMap variables = {}) const
    {
        const Site& site = m_sites[rank];
        LaunchRequest request{.image = site.image.id, .options = m_options};
        request.options.gpus = gpus;
        variables.insert(m_options.env);
        request.options.env = variables;
        // They need no secret.
        request.options.secrets.clear();
        request.options.without << site.image.launch.secrets.keys();
        return OneOffRun(m_services.folders, site.host, request, command, std::nullopt, m_stop)
            .start(m_services, m_stop);
    }

    QString outputOf(const Channel& channel) const
    {
        const CommandResult result = readToEnd(channel, m_stop);
        return plainText(result.out + result.err);
    }

    Network check(int portCount) const
    {
        Network network = findRoutes(m_sites, portCount, m_stop);
        runConcurrently(m_sites.size(), [&](std::size_t rank) {
            const HostFacts& facts = m_sites[rank].host.facts;
            NetworkHost& host = network.hosts[rank];
            const QString said = outputOf(start(rank, scriptWords("network/inside")));
            const Sections inside(said.toUtf8());
            if (!inside.has("container")) {
                throw Error(tr("A container of %1 does not start on %2.").arg(m_sites[rank].image.reference, host.name),
                            tr("Correct the problem in the engine's message."), said.right(2000));
            }
            host.container = Fields(inside.text("container"));
            if (m_options.rdma == false && allHaveRdma(m_sites)) {
                host.findings.push_back({"rdma", Outcome::Skipped, tr("RDMA is switched off.")});
                return;
            }
            judgeRdma(host, facts, inside.text("verbs"));
            judgeLimits(host, facts);
        });
        std::vector<HostFacts> facts;
        std::ranges::transform(m_sites, std::back_inserter(facts), [](const Site& site) { return site.host.facts; });
        judgeAgreement(network, facts);
        return network;
    }

    /// Each device sends to its counterpart on the next host, one at a time, so that none slows another.
    void runPerftest(Network& network, std::size_t rank, const RunReport& report) const
    {
        NetworkHost& client = network.hosts[rank];
        const std::size_t next = (rank + 1) % m_sites.size();
        const NetworkHost& server = network.hosts[next];
        const qsizetype pairs = std::min(client.devices.size(), server.devices.size());
        if (!client.container.has("ib_write_bw") || pairs == 0) {
            client.findings.push_back(
                {"perftest", Outcome::Skipped,
                 pairs == 0 ? tr("It needs RDMA on both hosts.") : tr("The image has no ib_write_bw.")});
            return;
        }
        const auto end = [&](const NetworkHost& host, qsizetype number) {
            const QString& device = host.devices[number];
            const QString gid =
                host.gidIndices.contains(device) ? QString::number(host.gidIndices.at(device)) : QString();
            return scriptWords("network/perftest", {QString::number(network.ports.value(0)), device, gid});
        };
        for (qsizetype number = 0; number < pairs; ++number) {
            const QString way = tr("%1 to %2 of %3").arg(client.devices[number], server.devices[number], server.name);
            report(tr("Measuring from %1: %2…").arg(client.name, way));
            const Channel listening = start(next, end(server, number));
            const QString said = outputOf(start(rank, end(client, number) << server.address));
            outputOf(listening);
            const std::optional<double> gigabits = readPerftest(said);
            client.findings.push_back(gigabits ? NetworkFinding{"perftest",
                                                                Outcome::Passed,
                                                                tr("%1: %2 Gb/s.").arg(way).arg(*gigabits, 0, 'f', 1),
                                                                {},
                                                                gigabits}
                                               : NetworkFinding{"perftest", Outcome::Failed,
                                                                tr("%1: %2").arg(way, lastLinesOf(said)),
                                                                tr("Check that the two devices are on one network.")});
        }
    }

    NetworkFinding runRcclTests(const Network& network, const RunReport& report) const
    {
        const Fields& tools = network.hosts.front().container;
        QStringList addresses;
        std::ranges::transform(network.hosts, std::back_inserter(addresses), &NetworkHost::address);
        if (!tools.has("all_reduce_perf")) {
            return {"rccl-tests", Outcome::Skipped, tr("The image has no all_reduce_perf.")};
        }
        if (!tools.has("mpirun") || !tools.has("rcclTestsHaveMpi")) {
            return {"rccl-tests", Outcome::Skipped,
                    tr("The image's rccl-tests were built without Open MPI, so they can't run across hosts."),
                    tr("Build them with their option mpi.")};
        }
        if (QStringList(addresses).removeDuplicates() > 0) {
            return {"rccl-tests", Outcome::Skipped, tr("Two of the hosts are one machine.")};
        }
        report(tr("Running all_reduce_perf on one GPU of each host…"));
        try {
            const QString said = allReduce(network, addresses);
            if (const std::optional<double> gigabits = readRcclTests(said)) {
                return {"rccl-tests",
                        Outcome::Passed,
                        tr("An all-reduce with one GPU of each host has a bus bandwidth of %1 GB/s (%2 Gb/s).")
                            .arg(*gigabits / 8, 0, 'f', 1)
                            .arg(*gigabits, 0, 'f', 0),
                        {},
                        gigabits};
            }
            return {"rccl-tests", Outcome::Failed, tr("The all-reduce failed: %1").arg(lastLinesOf(said)),
                    tr("Test again with the variable NCCL_DEBUG=WARN to learn why.")};
        } catch (const Error& error) {
            return {"rccl-tests", Outcome::Skipped, error.summary()};
        }
    }

private:
    QString allReduce(const Network& network, const QStringList& addresses) const
    {
        // By name, since Open MPI takes a /32 to mean any address, and so that of the engine's bridge.
        QStringList interfaces;
        std::ranges::transform(network.hosts, std::back_inserter(interfaces), &NetworkHost::interface);
        interfaces.removeDuplicates();
        const auto startRank = [&](std::size_t rank, const QStringList& command) {
            TextMap variables = network.variablesOf(rank);
            for (const char* name : {"OMPI_MCA_oob_tcp_if_include", "OMPI_MCA_btl_tcp_if_include",
                                     "PRTE_MCA_prte_if_include", "PRTE_MCA_oob_tcp_if_include"}) {
                variables[name] = interfaces.join(',');
            }
            return start(rank, command, "free:1", variables);
        };
        static const QRegularExpression wish(R"(^@@ start (\S+) (.*)\n)", QRegularExpression::MultilineOption);
        const Channel first = startRank(0, scriptWords("network/rccl-tests", {addresses.join(',')}));
        std::map<qsizetype, Channel> others;
        QString said;
        for (Output output; !output.status;) {
            output = first->read(m_stop, Clock::now() + std::chrono::milliseconds(200));
            said = (said + QString::fromUtf8(output.out + output.err)).right(100'000);
            // mpirun can't see a daemon of its own fail, and would wait for it.
            for (const auto& [rank, daemon] : others) {
                if (const Output last = daemon->hasEnded() ? daemon->read(m_stop) : Output();
                    last.status.value_or(0) != 0) {
                    return plainText(said.remove(wish).toUtf8() + last.out + last.err);
                }
            }
            for (const QRegularExpressionMatch& asked : wish.globalMatch(said)) {
                if (const qsizetype rank = addresses.indexOf(asked.captured(1)); rank > 0 && !others.contains(rank)) {
                    others[rank] = startRank(rank, {"/bin/sh", "-c", asked.captured(2)});
                }
            }
        }
        return plainText(said.remove(wish).toUtf8());
    }

    Services& m_services;
    const std::vector<Site>& m_sites;
    LaunchOptions m_options;
    const std::stop_token m_stop;
};

} // namespace

bool allHaveRdma(const std::vector<Site>& sites)
{
    return std::ranges::all_of(sites,
                               [](const Site& site) { return site.host.facts.devices.contains("/dev/infiniband"); });
}

Network checkNetwork(Services& services, const std::vector<Site>& sites, const LaunchOptions& options, int portCount,
                     const std::stop_token& stop)
{
    return Probes(services, sites, options, stop).check(portCount);
}

Network testNetwork(Services& services, const QStringList& hosts, const LaunchRequest& request, const RunReport& report,
                    const std::stop_token& stop)
{
    if (hosts.size() < 2) {
        throw Error(tr("A network test needs two hosts or more."), tr("Name the hosts that are to work together."));
    }
    std::vector<Site> sites = reachSites(services, hosts, stop);
    bringImage(services, sites, request, report, stop);
    LaunchOptions options = request.options;
    options.rdma = options.rdma.value_or(true);
    const Probes probes(services, sites, options, stop);
    report(tr("Checking routes, RDMA devices and limits…"));
    Network network = probes.check(1);
    const bool isConnected = std::ranges::all_of(network.hosts, [](const NetworkHost& host) {
        return host.findings.front().check == reachCheck && !host.findings.front().isTrouble();
    });
    for (std::size_t rank = 0; isConnected && rank < sites.size(); ++rank) {
        probes.runPerftest(network, rank, report);
    }
    if (isConnected) {
        network.hosts.front().findings.push_back(probes.runRcclTests(network, report));
    }
    return network;
}

} // namespace rockyard
