#include "core/runs/Routes.h"

#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"

namespace rockyard {
namespace {

struct OwnAddress {
    QString address;
    QString interface;
    int megabits = 0;
};

/// A line of network/routes.sh.
struct Route {
    QStringList words;

    QString after(const char* word) const
    {
        return words.contains(word) ? words.value(words.indexOf(word) + 1) : QString();
    }
    /// The host has that address itself, as all have their own 172.17.0.1.
    bool isLocal() const { return words.value(2) == "local"; }
    bool answers() const { return words.value(1) != "silent" && !after("dev").isEmpty(); }
};
using Routes = QMap<QString, Route>;

class RouteFinder {
public:
    RouteFinder(const std::vector<Site>& sites, std::stop_token stop)
        : m_sites(sites), m_stop(std::move(stop)), m_links(sites.size())
    {
        m_network.hosts.resize(sites.size());
    }

    Network find(int portCount)
    {
        runConcurrently(m_sites.size(), [&](std::size_t rank) { readHost(rank, rank == 0 ? portCount : 0); });
        if (std::ranges::count(m_network.hosts, first().stack, &NetworkHost::stack) == std::ssize(m_sites)) {
            m_candidates = {{"127.0.0.1", "lo"}};
        }
        if (chooseAddresses()) {
            tryAllPairs();
        }
        return m_network;
    }

private:
    NetworkHost& first() { return m_network.hosts.front(); }

    void readHost(std::size_t rank, int portCount)
    {
        const Site& site = m_sites[rank];
        const qint64 askedAt = QDateTime::currentMSecsSinceEpoch();
        const Command ask{hostScript("network/addresses"), {QString::number(portCount)}};
        const Sections output(plainText(site.host.connection->run(ask, m_stop).out).toUtf8());
        const Fields about(output.text("host"));
        if (about.has("lacksIp") || !about.has("clock")) {
            throw Error(tr("%1 can't list its network addresses.").arg(site.name()), tr("Install iproute2 there."));
        }
        m_network.hosts[rank] = {.name = site.name(),
                                 .clockLead = about.number("clock") - askedAt,
                                 .stack = about.text("stack"),
                                 .rdmaFiles = output.lines("rdma")};
        m_links[rank] = output.text("links");
        if (rank == 0) {
            std::ranges::transform(output.lines("ports"), std::back_inserter(m_network.ports),
                                   [](const QString& port) { return port.toInt(); });
            for (const QString& line : output.lines("addresses")) {
                const QStringList words = line.split(' ');
                m_candidates.push_back({words.value(0), words.value(1), words.value(2).toInt()});
            }
        }
    }

    std::vector<Routes> askAll(const QStringList& addresses) const
    {
        const Command ask{hostScript("network/routes"),
                          QStringList{QString::number(m_network.ports.value(0))} + addresses};
        return mapConcurrently(m_sites, [&](const Site& site) {
            Routes routes;
            for (const QString& line : plainText(site.host.connection->run(ask, m_stop).out).split('\n')) {
                routes[line.section(' ', 0, 0)] = {line.split(' ', Qt::SkipEmptyParts)};
            }
            return routes;
        });
    }

    bool leadsTo(const Route& route, std::size_t from, std::size_t to) const
    {
        return m_network.hosts[from].stack == m_network.hosts[to].stack || (route.answers() && !route.isLocal());
    }

    /// The first host's address that most others reach, then without a router, then on the fastest link.
    bool chooseAddresses()
    {
        QStringList addresses;
        std::ranges::transform(m_candidates, std::back_inserter(addresses), &OwnAddress::address);
        const std::vector<Routes> routes = askAll(addresses);
        const auto merit = [&](const OwnAddress& own) {
            int reached = 0;
            int direct = 0;
            for (std::size_t rank = 1; rank < routes.size(); ++rank) {
                const Route route = routes[rank].value(own.address);
                reached += leadsTo(route, rank, 0) ? 1 : 0;
                direct += route.after("via").isEmpty() ? 1 : 0;
            }
            return std::tuple(reached, direct, own.megabits);
        };
        const OwnAddress best = m_candidates.empty() ? OwnAddress() : std::ranges::max(m_candidates, {}, merit);
        bool isWhole = true;
        for (std::size_t rank = 0; rank < routes.size(); ++rank) {
            NetworkHost& host = m_network.hosts[rank];
            const Route route = routes[rank].value(best.address);
            const bool isFirst = host.stack == first().stack;
            if (!leadsTo(route, rank, 0)) {
                isWhole = false;
                host.findings.push_back(
                    {reachCheck, NetworkFinding::State::Failed,
                     tr("%1 does not reach %2 at any of its IPv4 addresses (%3).")
                         .arg(host.name, first().name, addresses.isEmpty() ? tr("it has none") : addresses.join(", ")),
                     firewallAdvice()});
                continue;
            }
            host.address = isFirst ? best.address : route.after("src");
            host.interface = isFirst ? best.interface : route.after("dev");
            host.mtu = Fields(m_links[rank]).text(host.interface);
        }
        return isWhole;
    }

    void tryAllPairs()
    {
        QStringList addresses;
        std::ranges::transform(m_network.hosts, std::back_inserter(addresses), &NetworkHost::address);
        const std::vector<Routes> routes = askAll(addresses);
        for (std::size_t rank = 0; rank < routes.size(); ++rank) {
            NetworkHost& host = m_network.hosts[rank];
            QStringList reached;
            QStringList missed;
            for (std::size_t other = 0; other < routes.size(); ++other) {
                const NetworkHost& peer = m_network.hosts[other];
                if (other != rank) {
                    (leadsTo(routes[rank].value(peer.address), rank, other) ? reached : missed)
                        << tr("%1 at %2").arg(peer.name, peer.address);
                }
            }
            host.findings.push_back(missed.isEmpty()
                                        ? NetworkFinding{reachCheck, NetworkFinding::State::Passed,
                                                         tr("From %1 on %2, it reaches %3.")
                                                             .arg(host.address, host.interface, reached.join(", "))}
                                        : NetworkFinding{reachCheck, NetworkFinding::State::Failed,
                                                         tr("%1 does not reach %2.").arg(host.name, missed.join(", ")),
                                                         firewallAdvice()});
        }
    }

    QString firewallAdvice() const
    {
        return tr("The hosts need a network in common, on which no firewall closes the TCP ports above 1024. Port %1 "
                  "was tried.")
            .arg(m_network.ports.value(0));
    }

    const std::vector<Site>& m_sites;
    const std::stop_token m_stop;
    std::vector<QString> m_links;
    std::vector<OwnAddress> m_candidates;
    Network m_network;
};

} // namespace

Network findRoutes(const std::vector<Site>& sites, int portCount, const std::stop_token& stop)
{
    return RouteFinder(sites, stop).find(portCount);
}

} // namespace rockyard
