#pragma once

#include "core/model/LaunchPlan.h"
#include "core/probe/Probe.h"

/// A container's variables, whose values stand in no argument list on the host. See launch/variables.sh.
namespace rockyard {

/// Throws for a name that a shell would not take.
void requireVariableName(const QString& name);
/// NAME=VALUE for each.
QStringList variableAssignments(const QMap<QString, QString>& variables);
/// Adds the keychain's values to `env`. The result must not be stored.
LaunchOptions withSecretValues(Services& services, LaunchOptions options, const std::stop_token& stop);

/// The plan without the flags that would set one of the options' variables.
LaunchPlan withoutVariables(LaunchPlan plan, const LaunchOptions& options);
/// Gives the path of a private file on the host, which serves one command within two minutes. Empty for no variables.
QString stageVariables(Connection& connection, const QMap<QString, QString>& variables, const std::stop_token& stop);

} // namespace rockyard
