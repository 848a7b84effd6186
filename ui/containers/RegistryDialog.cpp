#include "ui/containers/RegistryDialog.h"

namespace rockyard {

RegistryDialog::RegistryDialog(Services& services, QWidget* parent)
    : FormDialog(tr("Team registry"), tr("Save"), parent), m_services(services)
{
    m_password->setEchoMode(QLineEdit::Password);
    addExplanation(tr("Images go to other hosts through it, and a host's first build of a recipe reuses "
                      "the layers that it holds. Choose one that only your team may write to."));
    form()->addRow(tr("Address"), m_address);
    form()->addRow(tr("User"), m_user);
    form()->addRow(tr("Password or token"), m_password);
    setReady(false);
    startTask(
        this, [&services](const TaskContext&) { return findRegistry(services); },
        [this](const Registry& registry) {
            m_address->setText(registry.address);
            m_user->setText(registry.user);
            setReady(true);
        },
        problemHandler());
}

void RegistryDialog::submit()
{
    const auto save = [&services = m_services, registry = Registry{m_address->text().trimmed(), m_user->text()},
                       password = m_password->text()](const TaskContext& task) {
        if (!registry.isSet()) {
            forgetRegistry(services, task.stop());
        } else if (!saveRegistry(services, registry, password, task.stop())) {
            throw Error(tr("It is saved, but there is no keychain."), tr("The password is kept only until you quit."));
        }
    };
    finishInTask(save);
}

} // namespace rockyard
