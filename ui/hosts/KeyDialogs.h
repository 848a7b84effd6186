#pragma once

#include "core/inventory/Keys.h"
#include "ui/hosts/LoginPanel.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

class GenerateKeyDialog : public FormDialog {
    Q_OBJECT
public:
    GenerateKeyDialog(Services& services, QWidget* parent);

Q_SIGNALS:
    /// `remark` is empty unless the passphrase could not be kept.
    void generated(const rockyard::UserKey& key, const QString& remark);

protected:
    void submit() override;

private:
    Services& m_services;
    QLineEdit* m_name = makeLineEdit("keyName", {});
    QLineEdit* m_passphrase = makeLineEdit("keyPassphrase", tr("Without one, whoever has the file can log in as you"));
    QLineEdit* m_repeated = makeLineEdit("keyPassphraseAgain", {});
    QCheckBox* m_keep = new QCheckBox(tr("Keep the passphrase in my keychain"));
};

/// Has a host take one of the user's keys, after whatever login works today.
class InstallKeyDialog : public FormDialog {
    Q_OBJECT
public:
    /// The host and the key to start with may be empty.
    InstallKeyDialog(Services& services, const QString& hostName, const QString& fingerprint, QWidget* parent);

Q_SIGNALS:
    /// `remark` is empty unless a secret could not be kept.
    void installed(const QString& hostName, const QString& keyName, const QString& remark);

protected:
    void submit() override;

private:
    void loadKeys(const QString& fingerprint);

    Services& m_services;
    std::vector<UserKey> m_keys;
    QString m_submittedHost;
    QString m_submittedKey;
    QString m_remark;
    QComboBox* m_key = makeComboBox("keyToInstall", tr("Key"));
    QComboBox* m_host = makeComboBox("hostForKey", tr("Host"));
    LoginPanel* m_login = new LoginPanel("installLogin");
};

} // namespace rockyard
