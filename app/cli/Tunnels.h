#pragma once

#include "app/cli/Syntax.h"
#include "core/launch/Ports.h"

#include <list>
#include <thread>

namespace rockyard::cli {

/// Tunnels to all ports of a container, for as long as this lasts.
class Tunnels {
public:
    Tunnels(const Context& context, const HostFacts& host, const Container& container);

    /// A sentence for each.
    QStringList describe() const;
    /// Prints them as a command's result, and waits for Ctrl-C.
    int serveAsResult(const Context& context) const;

private:
    std::map<int, PortTunnel> m_tunnels;
    std::list<std::jthread> m_threads;
};

} // namespace rockyard::cli
