#include "ui/launch/LaunchSecretDialog.h"

#include "core/inventory/NamedSecrets.h"
#include "core/launch/Variables.h"

namespace rockyard {

LaunchSecretDialog::LaunchSecretDialog(Services& services, QWidget* parent)
    : FormDialog(tr("Add a secret"), tr("Add"), parent), m_services(services)
{
    m_value->setEchoMode(QLineEdit::Password);
    addExplanation(
        tr("The container gets it as a variable. A profile holds only its name, and your keychain its value."));
    form()->addRow(tr("Variable"), m_variable);
    form()->addRow(tr("Name in the keychain"), m_name);
    form()->addRow(tr("Value"), m_value);
}

void LaunchSecretDialog::submit()
{
    const QString variable = m_variable->text().trimmed();
    const QString name = m_name->text().trimmed();
    requireVariableName(variable);
    requireSecretName(name);
    finishInTask(
        [&services = m_services, name, value = m_value->text()](const TaskContext& task) {
            return (value.isEmpty() && hasNamedSecret(services, name, task.stop())) ||
                   keepNamedSecret(services, name, value, task.stop());
        },
        [this, variable, name](bool) { Q_EMIT added(variable, name); });
}

} // namespace rockyard
