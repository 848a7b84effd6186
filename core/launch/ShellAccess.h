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
    QStringList runner;         ///< On the host, what starts that in a container elsewhere.
    QString allocation;         ///< The name of the job that a launch has got from a scheduler.
    QStringList notes;          ///< For the user, with those of the launch.

    bool operator==(const ShellTarget&) const = default;
};

struct ShellAccess {
    HostSession host;
    ShellRequest request;
    std::optional<Launched> launched; ///< For a launch whose container outlasts the shell.
    QStringList notes;
    QString syncedFolder;            ///< Of this computer, whose copy the shell works in.
    std::optional<Container> onNode; ///< For a launch through a scheduler.
};

/// Nobody may be there to use what a reconnection would start, so it starts no container and asks for no allocation.
enum class Visit { Asked, Reconnecting };

/// When a lost shell is tried again, and what such a try may do.
class Reconnection {
public:
    /// For a shell of an earlier run, which is waited for like a lost one.
    void expectShell() { m_isResuming = true; }
    /// The user has clicked for the next try.
    void noteRequest() { m_wasAsked = true; }
    bool isResuming() const { return m_isResuming; }
    bool hasFailed() const { return m_failures > 0; }

    Visit nextVisit();
    /// True if this is a return to a shell, and not a first arrival.
    bool arrive();
    /// How long to wait for the next try. Nothing for an error that stays, or where there was no shell to go back to.
    std::optional<std::chrono::seconds> fail(bool mayPass, bool hadShell);

private:
    int m_failures = 0;
    bool m_isResuming = false;
    bool m_wasAsked = false;
};

/// Does all that must come before the shell: it launches or starts the container, or readies the call of srun.
ShellAccess reachShell(Services& services, const ShellTarget& target, std::optional<TerminalSize> terminal, Visit visit,
                       const std::stop_token& stop);

} // namespace rockyard
