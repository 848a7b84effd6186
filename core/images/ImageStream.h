#pragma once

#include "core/images/Delivery.h"
#include "core/images/HeldLayers.h"

namespace rockyard {

struct Compression {
    QString packer; ///< Both are commands, and empty for none.
    QString unpacker;

    bool operator==(const Compression&) const = default;
};

/// `wish` is auto, zstd, gzip or none. With auto it compresses only what the slowest link would carry more slowly.
Compression chooseCompression(const QString& wish, double bytesPerSecond, const QStringList& senderTools,
                              const QStringList& receiversTools);

/// For an engine that `said` so.
Error loadFailure(const QString& hostName, const QString& said);

/// Reads the image once, and has each receiver's engine load it without a name. Gives the id that it got on each, or
/// nothing for one that `deliveries` now has as failed. Throws if the sender fails.
QStringList streamImage(const HostSession& sender, const ImageFacts& image, const std::vector<HostSession>& receivers,
                        const Omission& omission, const QString& compression, Deliveries& deliveries,
                        const std::stop_token& stop);

} // namespace rockyard
