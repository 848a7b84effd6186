#pragma once

#include "core/recipes/Plan.h"

/// The shell commands of a build's steps, apart from where they stand in the Dockerfile.
namespace rockyard {

/// Makes rockyard-tool a command.
inline constexpr const char* startCommand = "sh /opt/rockyard/lib/tool.sh start";

/// Asks the network only for what the image lacks.
QStringList aptCommands(const std::vector<PackageNeed>& needs);

/// For builds/missing-packages.sh: all the plan's needs of apt that don't depend on a source.
QString packageTrialScript(const Plan& plan);
/// What the recipe's `pip` needs.
std::vector<PackageNeed> pipTools(const Recipe& recipe);

/// What fetching and patching the component's source needs.
std::vector<PackageNeed> fetchTools(const PlannedComponent& component);

/// Lets git open the component's repository with its secret. Nothing without one.
QStringList loginCommands(const PlannedComponent& component);
/// Leaves the component's repository in /src, at `commit`, or without one at its version.
QString cloneCommand(const PlannedComponent& component, const QString& commit);

/// The legacy builder has no secret mounts. Its jobs fetch a private source beforehand, into an image of this name.
QString sourceImageName(const LockedComponent& component);
/// The commands for that, which builds/fetch-private.sh runs in a container of the base.
QString privateFetchScript(const Plan& plan, const LockedComponent& locked);

/// The name of git's setting for a helper that answers the server of `url`, and no other.
QString gitCredentialKey(const QString& url);

/// An entry's commands, each safe between two `&&`.
QStringList groupedCommands(QStringList commands);
/// Runs them in turn, and fails with the first failure, also one before a semicolon or inside a pipe.
QString strictCommand(const QStringList& commands);

/// Those of an entry, as a step runs them.
QStringList commandsOf(const CatalogEntry& entry, const QStringList& commands);
QStringList inSource(const QStringList& commands);
/// The variables of a component's own steps.
QStringList buildExports(const PlannedComponent& component, const Plan& plan);
/// Runs its entry's `preview` in the stage that Rendering::previewOf gives.
QString previewScript(const PlannedComponent& component, const Plan& plan);

/// Nothing without variables.
QStringList exportCommands(const TextMap& variables);
/// `value` as a word of an ENV instruction. As in exportCommands, it is plain text, except that a variable may
/// extend itself: PATH: /opt/tool/bin:$PATH.
QString environmentWord(const QString& name, const QString& value);

/// A line that starts a script which reaches the network for the recipe, outside its build. Empty if it sets no proxy.
QString proxyExports(const Recipe& recipe);
/// The named script for a host, with the host's proxy settings and then the recipe's.
QString scriptBehindProxies(const Recipe& recipe, const QString& name);

} // namespace rockyard
