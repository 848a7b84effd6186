#pragma once

#include "core/images/Delivery.h"
#include "core/images/Transfers.h"
#include "core/probe/Probe.h"

namespace rockyard {

struct CopyRoute {
    bool overSsh = false;         ///< Even with a registry.
    QString compression = "auto"; ///< As chooseCompression takes it.
};

struct CopyRequest {
    QString image;
    QString from;
    QStringList to;
    CopyRoute route;
    bool replacesName = false;
};

/// Which image may lose its name to the copy.
enum class Replacing { OwnAndOutdated, Own, Any };

/// Throws only if the sender lacks the image, or a part of it. A receiver gets its name once what arrived has proved to
/// be the same.
std::vector<Delivery> copyImage(Services& services, const CopyRequest& request, const DeliveryReport& report,
                                const std::stop_token& stop);
/// The same, as part of larger work.
void deliverImage(Services& services, const HostSession& sender, const ImageFacts& image, const QStringList& hosts,
                  const CopyRoute& route, Replacing replacing, Deliveries& deliveries, const std::stop_token& stop);

struct PushedImage {
    QString name;
    QString digest;
};
/// To the registry that is set. One that Rockyard built also becomes its recipe's cache there.
PushedImage publishImage(Services& services, const HostSession& host, const ImageFacts& image,
                         const TransferReport& report, const std::stop_token& stop);

/// Each name as the inventory spells it, once, and then the hosts that have one of the tags.
QStringList selectHosts(const Services& services, const QStringList& names, const QStringList& tags);

} // namespace rockyard
