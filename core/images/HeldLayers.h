#pragma once

#include "core/model/ImageFacts.h"
#include "core/probe/Probe.h"

/// The layers that a copy need not send, since its receiver has them.
namespace rockyard {

/// Files of the sender's archive.
struct Omission {
    QStringList omitted;
    QStringList placeholders; ///< The receiver puts empty files in the place of these.

    bool operator<(const Omission& other) const
    {
        return std::tie(omitted, placeholders) < std::tie(other.omitted, other.placeholders);
    }
};

/// One for each receiver. It is empty where nothing can safely be left out.
std::vector<Omission> planOmissions(const Folders& folders, const HostSession& sender, const ImageFacts& image,
                                    const std::vector<HostSession>& receivers, const std::stop_token& stop);

} // namespace rockyard
