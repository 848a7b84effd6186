#include "core/runs/Sites.h"

#include "core/backends/Scheduler.h"
#include "core/base/Task.h"
#include "core/images/ImageCopy.h"
#include "core/inventory/Inventory.h"
#include "core/launch/Allocation.h"

namespace rockyard {
namespace {

void copyToOthers(Services& services, std::vector<Site>& sites, const Site source, const RunReport& report,
                  const std::stop_token& stop)
{
    const auto lacksIt = [&source](const Site& site) {
        return site.name() != source.name() &&
               (site.image.fingerprint.isEmpty() || site.image.fingerprint != source.image.fingerprint);
    };
    QStringList lacking;
    for (const Site& site : sites) {
        lacking << (lacksIt(site) ? QStringList{site.name()} : QStringList());
    }
    if (lacking.isEmpty()) {
        return;
    }
    Deliveries deliveries(lacking, [&](const Delivery& delivery) {
        if (delivery.state == Delivery::State::Copying) {
            report(tr("Copying %1 to %2: %3").arg(source.image.reference, delivery.host, delivery.text));
        }
    });
    deliverImage(services, source.host, source.image, lacking, {}, Replacing::OwnAndOutdated, deliveries, stop);
    for (const Delivery& delivery : deliveries.all()) {
        if (delivery.error) {
            throw Error(delivery.error->summary(),
                        delivery.isNameTaken ? tr("All hosts need the same image. Give it a name of your own, or copy "
                                                  "it there first and replace the image that has the name.")
                                             : delivery.error->advice(),
                        delivery.error->detail());
        }
    }
    for (Site& site : sites) {
        site.image = lacksIt(site) ? requireImage(site.host, {.image = source.image.reference}, stop) : site.image;
    }
}

} // namespace

std::vector<Site> reachSites(Services& services, const QStringList& hosts, const std::stop_token& stop)
{
    std::vector<Host> stored;
    for (const QString& name : hosts) {
        const Host& host = stored.emplace_back(storedHost(services, name));
        if (std::ranges::count(stored, host.name, &Host::name) > 1) {
            throw Error(tr("%1 is named twice.").arg(host.name), tr("Name each host once."));
        }
        if (hosts.size() > 1 && schedulerOf(host).allocates()) {
            throw Error(tr("%1 picks the nodes behind %2, so that host can't be combined with others.")
                            .arg(schedulerOf(host).name(), host.name),
                        tr("Choose only that host, and ask it for several Nodes (--nodes)."));
        }
    }
    return mapConcurrently(stored, [&](const Host& host) {
        const std::optional<HostSession> recent = connectIfProbed(services, host.name, stop);
        Site site{recent && !schedulerOf(host).allocates() ? refreshForLaunch(*recent, stop)
                                                           : probeHostNow(services, host.name, stop)};
        site.host.facts.requireEngine();
        return site;
    });
}

void bringImage(Services& services, std::vector<Site>& sites, const LaunchRequest& request, const RunReport& report,
                const std::stop_token& stop)
{
    runConcurrently(sites.size(), [&](std::size_t index) {
        sites[index].image =
            findImageForNodes(sites[index].host, index == 0 ? request : LaunchRequest{.image = request.image}, stop);
    });
    Site& first = sites.front();
    if (schedulerOf(first.host.facts).allocates()) {
        return;
    }
    auto source = std::ranges::find_if(sites, [](const Site& site) { return !site.image.id.isEmpty(); });
    if (source == sites.end()) {
        const QString pulling = tr("Pulling %1 on %2").arg(request.image, first.name());
        report(pulling + "…");
        pullImage(
            services, first.host, request.image,
            [&](const TransferProgress& progress) { report(pulling + ": " + progress.text); }, stop);
        first.image = requireImage(first.host, request, stop);
        source = sites.begin();
    }
    copyToOthers(services, sites, *source, report, stop);
}

} // namespace rockyard
