#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

/// The recipe's secrets, and whether the keychain has each. A value goes in, and is never shown again.
class SecretsDialog : public FormDialog {
    Q_OBJECT
public:
    SecretsDialog(Services& services, QStringList names, QWidget* parent);

Q_SIGNALS:
    void namesChanged(const QStringList& names);
    void keptOnlyInMemory(const QString& name);

protected:
    void submit() override;

private:
    void readStates();
    void remove(bool fromKeychain);

    Services& m_services;
    QStringList m_names;
    RowTable* m_table = new RowTable("secretTable", tr("Secrets"), {tr("Secret"), tr("Value")});
    QLineEdit* m_name = makeLineEdit("secretName", "github-token");
    QLineEdit* m_value = makeLineEdit("secretValue", tr("A token, or USER:TOKEN; empty keeps what the keychain has"));
};

} // namespace rockyard
