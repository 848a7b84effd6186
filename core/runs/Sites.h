#pragma once

#include "core/images/Images.h"

namespace rockyard {

/// A host of a run, with the image as it has it.
struct Site {
    HostSession host;
    ImageFacts image;

    const QString& name() const { return host.facts.hostName; }
};

/// Is told what takes time before a run starts. It may be called on any thread.
using RunReport = std::function<void(const QString&)>;

/// Probes them side by side. Throws if one is named twice, or if one of several has a scheduler.
std::vector<Site> reachSites(Services& services, const QStringList& hosts, const std::stop_token& stop);

/// Gives each the same image: that of the first host to have one of the name. If none has, the first pulls it.
void bringImage(Services& services, std::vector<Site>& sites, const LaunchRequest& request, const RunReport& report,
                const std::stop_token& stop);

} // namespace rockyard
