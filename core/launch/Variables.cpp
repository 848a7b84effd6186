#include "core/launch/Variables.h"

#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/inventory/NamedSecrets.h"

#include <QRegularExpression>

namespace rockyard {

void requireVariableName(const QString& name)
{
    static const QRegularExpression form(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    if (!name.contains(form)) {
        throw Error(tr("'%1' is not a variable name.").arg(name.left(200)), tr("Use letters, digits and underscores."));
    }
}

QStringList variableAssignments(const QMap<QString, QString>& variables)
{
    QStringList assignments;
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        requireVariableName(name);
        assignments << name + '=' + value;
    }
    return assignments;
}

LaunchOptions withSecretValues(Services& services, LaunchOptions options, const std::stop_token& stop)
{
    for (const auto& [variable, name] : options.secrets.asKeyValueRange()) {
        try {
            options.env[variable] = readNamedSecrets(services, {name}, stop)[name];
        } catch (const Error&) {
            // What was given as a name may be the value itself, and errors are logged.
            throw Error(tr("The keychain has no secret under the name that is given for %1.").arg(variable),
                        tr("Give the secret's name there, not its value. Save the value with Add under Secrets in the "
                           "launch dialog, or with 'rockyard-cli secret set NAME'."));
        }
    }
    return options;
}

LaunchPlan withoutVariables(LaunchPlan plan, const LaunchOptions& options)
{
    for (Flag& flag : plan.flags) {
        QStringList& words = flag.arguments;
        for (qsizetype index = words.size() - 2; index >= 0; index -= 2) {
            if (const QString name = words[index + 1].section('=', 0, 0);
                words[index] == "--env" && (options.env.contains(name) || options.secrets.contains(name))) {
                words.remove(index, 2);
            }
        }
    }
    return plan;
}

QString stageVariables(Connection& connection, const QMap<QString, QString>& variables, const std::stop_token& stop)
{
    if (variables.isEmpty()) {
        return {};
    }
    const CommandResult result =
        connection.run({hostScript("launch/stage-variables"), {shellJoin(variableAssignments(variables))}}, stop);
    result.require(tr("The container's variables could not be passed to %1.").arg(connection.hostName()),
                   tr("Check that /dev/shm or /tmp there can be written to."));
    return QString::fromUtf8(result.out).trimmed();
}

} // namespace rockyard
