#pragma once

#include "core/probe/Probe.h"

/// Images between a host and a registry. Rockyard's own login is used where the image is in its registry.
namespace rockyard {

struct TransferProgress {
    QString text;
    std::optional<double> share; ///< From 0 to 1.
};
using TransferReport = std::function<void(const TransferProgress&)>;

void pullImage(Services& services, const HostSession& host, const QString& reference, const TransferReport& report,
               const std::stop_token& stop);

/// Gives the digest by which the registry knows it. The host's own names for the image stay as they are.
QString pushImage(Services& services, const HostSession& host, const ImageFacts& image, const QString& name,
                  const TransferReport& report, const std::stop_token& stop);

} // namespace rockyard
