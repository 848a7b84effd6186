#pragma once

#include "core/base/Descriptor.h"
#include "core/remote/SshSettings.h"

#include <memory>

namespace rockyard {

/// A byte stream to a port: TCP, a proxy command, or a tunnel through another host.
struct Link {
    std::shared_ptr<const void> carrier; ///< What must live as long as the stream.
    Descriptor errors;                   ///< Where the carrier says why it failed.
    Descriptor socket;

    /// We connect ourselves, so that failures get their true cause and connecting can be cancelled.
    static Link byTcp(const SshSettings& settings, const std::stop_token& stop);
    /// The standard input and output of a shell line.
    static Link byCommand(const QByteArray& line);

    QString complaint() const;
};

/// The carrier's ends of a link.
struct LinkEnds {
    Descriptor errors;
    Descriptor socket;
};

std::pair<Link, LinkEnds> makeLink();

} // namespace rockyard
