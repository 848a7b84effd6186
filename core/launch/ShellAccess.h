#pragma once

#include "core/launch/Launch.h"
#include "core/launch/Shells.h"

namespace rockyard {

/// Where a shell is wanted.
struct ShellTarget {
    enum class Kind { Container, Launch, Host, Log };
    Kind kind = Kind::Container;
    QString host;
    QString container;
    LaunchRequest launch;
    bool asRoot = false;
    bool seenRunning = false;   ///< A moment ago, so the engine need not be asked first.
    bool startsForeign = false; ///< The user has agreed to start a stopped container that is not theirs.
    QStringList command;        ///< Empty for the best shell that there is.

    bool operator==(const ShellTarget&) const = default;
};

struct ShellAccess {
    HostSession host;
    ShellRequest request;
    std::optional<Launched> launched; ///< For a launch whose container outlasts the shell.
    QStringList notes;
};

/// Nobody may be there to use what a reconnection would start, so it starts no container and asks for no allocation.
enum class Visit { Asked, Reconnecting };

/// Does all that must come before the shell: it launches or starts the container, or readies the call of srun.
ShellAccess reachShell(Services& services, const ShellTarget& target, std::optional<TerminalSize> terminal, Visit visit,
                       const std::stop_token& stop);

} // namespace rockyard
