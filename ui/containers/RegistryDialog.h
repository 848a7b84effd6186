#pragma once

#include "core/inventory/Registry.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

/// Sets the registry, or with an empty address none.
class RegistryDialog : public FormDialog {
    Q_OBJECT
public:
    RegistryDialog(Services& services, QWidget* parent);

protected:
    void submit() override;

private:
    Services& m_services;
    QLineEdit* m_address = makeLineEdit("registryAddress", tr("registry.example.org/team, or empty for none"));
    QLineEdit* m_user = makeLineEdit("registryUser", tr("Empty for the hosts' own logins"));
    QLineEdit* m_password = makeLineEdit("registryPassword", tr("Kept in your keychain"));
};

} // namespace rockyard
