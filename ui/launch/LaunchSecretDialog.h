#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

/// Gives a container's variable its value from the keychain. A value goes in, and is never shown again.
class LaunchSecretDialog : public FormDialog {
    Q_OBJECT
public:
    LaunchSecretDialog(Services& services, QWidget* parent);

Q_SIGNALS:
    void added(const QString& variable, const QString& name);

protected:
    void submit() override;

private:
    Services& m_services;
    QLineEdit* m_variable = makeLineEdit("secretVariable", "HF_TOKEN");
    QLineEdit* m_name = makeLineEdit("secretName", "hugging-face");
    QLineEdit* m_value = makeLineEdit("secretValue", tr("Empty keeps what the keychain has"));
};

} // namespace rockyard
