#pragma once

#include "core/launch/ShellAccess.h"
#include "core/runs/RunRequest.h"

/// Going back to a run: into it, to its ports, or to its start.
namespace rockyard {

enum class CodeVersion {
    Current, ///< The folder as it is now, if this computer has it, and the image that has the name now.
    Same
};
/// With all its hosts, and its own values of a sweep.
RunRequest requestToRunAgain(Services& services, const Job& job, CodeVersion version, const std::stop_token& stop);

/// A run's record comes from its host, which must not choose what this computer sends. So only the secrets and the
/// folder that this computer has sent there before go into a repeat.
void noteWhatWasSent(const Folders& folders, const Job& job, bool withFolder);

/// While it runs, a shell beside it. Afterwards a new container with its image, code, outputs and variables.
ShellTarget shellInRun(Services& services, const Job& job, const std::stop_token& stop);

/// Throws if the container of a later shell still has the folder of one of these runs. Builds pass.
void requireNoShellIn(Services& services, const std::vector<Job>& jobs, const std::stop_token& stop);

/// For tunnels to its ports.
Container containerOfRun(const Job& job);

} // namespace rockyard
