#pragma once

#include "core/probe/Probe.h"
#include "core/recipes/Plan.h"

/// What repositories and indexes hold. The host asks them, since it is the one that will fetch from them.
namespace rockyard {

struct RepositoryAnswer {
    TextMap commits;          ///< By whole ref, as `git ls-remote` prints them.
    QString expandedCommit;   ///< If the component's version is an abbreviated one.
    bool lacksCommit = false; ///< If it is a whole one, and the server says so.

    TextMap files; ///< Those of the ones asked for that it has.
    TextMap links; ///< With .gitmodules among those: the commit of each submodule, by its path.

    /// Branches, then tags with the newest first.
    QStringList names() const;
};

/// An answer for each of `components`, which come from git. With `files`, their versions are whole commits, and the
/// answers have only those files.
std::vector<RepositoryAnswer> askRepositories(const HostSession& host, const Plan& plan,
                                              const std::vector<const PlannedComponent*>& components,
                                              const TextMap& secrets, const std::stop_token& stop,
                                              const QStringList& files = {});

/// Without the host. The answer is empty if this computer can't read the repository.
RepositoryAnswer askRepositoryFromHere(const PlannedComponent& component, const TextMap& secrets,
                                       const std::stop_token& stop, const QStringList& files);

/// Runs a script that follows builds/ask-git.sh where the component is fetched. It reads the source, `lines` and the
/// login.
Sections askRepository(const HostSession& host, const Recipe& recipe, const PlannedComponent& component,
                       const QString& script, const QStringList& lines, const TextMap& secrets,
                       const std::stop_token& stop);

/// A script of this computer's git, with the user's ssh configuration.
QString localGitScript(const QString& name);

/// For a component whose entry has `releases`. The newest is first.
QStringList askForReleases(const HostSession& host, const Recipe& recipe, const PlannedComponent& component,
                           const std::stop_token& stop);

/// Whether there is anyone to ask for its versions.
bool hasListOfVersions(const PlannedComponent& component);
/// The catalogue's versions, then those that a host last found. Needs no network.
QStringList knownVersions(const Folders& folders, const PlannedComponent& component);
/// Asks through the host, remembers the answer, and gives knownVersions.
QStringList fetchVersions(Services& services, const QString& hostName, const Plan& plan,
                          const PlannedComponent& component, const std::stop_token& stop);

} // namespace rockyard
