#pragma once

#include "core/model/ImageFacts.h"
#include "core/probe/Probe.h"

/// The layers that a copy need not send, since its receiver has them.
namespace rockyard {

/// Files of the sender's archive, and what a receiver puts in their place.
struct Omission {
    QStringList omitted;
    QStringList placeholders; ///< They get empty files.
    QString lender;           ///< An image of the receiver's.
    QStringList borrowed;     ///< From that: DIGEST=FILE.
    qint64 largestBorrowed = 0;
    QStringList spools; ///< What earlier copies have left there: BYTES PATH.

    bool operator<(const Omission& other) const
    {
        return std::tie(omitted, placeholders, lender, borrowed, spools) <
               std::tie(other.omitted, other.placeholders, other.lender, other.borrowed, other.spools);
    }
};

/// Copies with the same key send the same archive.
QString copyKey(const HostSession& sender, const ImageFacts& image);

/// For each receiver, the ways to try in turn before all is sent.
std::vector<std::vector<Omission>> planOmissions(const Folders& folders, const HostSession& sender,
                                                 const ImageFacts& image, const std::vector<HostSession>& receivers,
                                                 const std::stop_token& stop);

} // namespace rockyard
