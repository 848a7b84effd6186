#include "ui/hosts/KeyDialogs.h"

namespace rockyard {

GenerateKeyDialog::GenerateKeyDialog(Services& services, QWidget* parent)
    : FormDialog(tr("Generate a key"), tr("Generate"), parent), m_services(services)
{
    m_name->setText(freeKeyName());
    m_passphrase->setEchoMode(QLineEdit::Password);
    m_repeated->setEchoMode(QLineEdit::Password);
    m_keep->setChecked(true);
    m_keep->setEnabled(false);
    connect(m_passphrase, &QLineEdit::textChanged, m_keep,
            [this](const QString& text) { m_keep->setEnabled(!text.isEmpty()); });
    addExplanation(tr("An Ed25519 key, saved in %1.").arg(keyFolder()));
    form()->addRow(tr("Name"), m_name);
    form()->addRow(tr("Passphrase"), m_passphrase);
    form()->addRow(tr("Once more"), m_repeated);
    form()->addRow(QString(), m_keep);
    m_passphrase->setFocus();
}

void GenerateKeyDialog::submit()
{
    if (m_passphrase->text() != m_repeated->text()) {
        throw Error(tr("The two passphrases differ."), tr("Type them again."));
    }
    const auto generate = [&services = m_services, name = m_name->text().trimmed(), passphrase = m_passphrase->text(),
                           keep = m_keep->isChecked()](const TaskContext& task) {
        const UserKey key = generateKey(services, name, passphrase);
        const bool notKept =
            keep && key.locked && !services.secrets.keepInKeychain(passphraseName(key.file), passphrase, task.stop());
        return std::pair(key, notKept ? tr("No keychain answered, so the passphrase is kept only until Rockyard ends.")
                                      : QString());
    };
    finishInTask(generate,
                 [this](const std::pair<UserKey, QString>& made) { Q_EMIT generated(made.first, made.second); });
}

InstallKeyDialog::InstallKeyDialog(Services& services, const QString& hostName, const QString& fingerprint,
                                   QWidget* parent)
    : FormDialog(tr("Install a key on a host"), tr("Install"), parent), m_services(services)
{
    QPushButton* generate = makeButton("newKey", tr("New key…"));
    generate->setAutoDefault(false);
    QHBoxLayout* keyRow = makeRow({m_key, generate});
    keyRow->setStretch(0, 1);
    m_key->setPlaceholderText(tr("Looking for your keys…"));
    m_host->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_host->setPlaceholderText(tr("Add a host first"));
    addExplanation(tr("Rockyard logs in once, with your password if need be, adds the key to "
                      "~/.ssh/authorized_keys there, and uses it from then on."));
    form()->addRow(tr("Key"), keyRow);
    form()->addRow(tr("Host"), m_host);
    setBody({m_login});
    setMinimumWidth(fontMetrics().averageCharWidth() * 116); // A login's questions need the room.
    setReady(false);
    try {
        for (const Host& host : services.database.hosts()) {
            if (!host.isLocal()) {
                m_host->addItem(host.name);
            }
        }
    } catch (const Error& error) {
        showProblem(error);
    }
    m_host->setCurrentIndex(std::max(m_host->findText(hostName), 0));
    loadKeys(fingerprint);

    connect(generate, &QPushButton::clicked, this, [this] {
        auto* dialog = openDialog(new GenerateKeyDialog(m_services, this));
        connect(dialog, &GenerateKeyDialog::generated, this, [this](const UserKey& key, const QString& remark) {
            if (!remark.isEmpty()) {
                m_login->showMessage(Tone::Info, remark);
            }
            loadKeys(key.publicKey.fingerprint());
        });
    });
    connect(m_login, &LoginPanel::notKept, this, [this](const QString& reason) { m_remark = reason; });
    connect(m_login, &LoginPanel::failed, this, [this] { setWorking(false); });
    connect(m_login, &LoginPanel::succeeded, this, [this] {
        Q_EMIT installed(m_submittedHost, m_submittedKey, m_remark);
        accept();
    });
}

void InstallKeyDialog::loadKeys(const QString& fingerprint)
{
    startTask(
        this, [&services = m_services](const TaskContext& task) { return listKeys(services, task.stop()).keys; },
        [this, fingerprint](const std::vector<UserKey>& keys) {
            m_keys = keys;
            m_key->clear();
            m_key->setPlaceholderText(tr("You have no key yet"));
            for (const UserKey& key : keys) {
                m_key->addItem(joinFacts({key.name(), key.typeName(), key.whereHeld()}), key.publicKey.fingerprint());
            }
            m_key->setCurrentIndex(std::max(m_key->findData(fingerprint), 0));
            setReady(!keys.empty() && m_host->count() > 0);
        },
        problemHandler());
}

void InstallKeyDialog::submit()
{
    setWorking(true);
    m_submittedHost = m_host->currentText();
    m_submittedKey = m_keys.at(m_key->currentIndex()).name();
    m_login->start([&services = m_services, key = m_keys.at(m_key->currentIndex()),
                    host = m_host->currentText()](const Prompter& prompter, const std::stop_token& stop) {
        installKey(services, key, host, prompter, stop);
    });
}

} // namespace rockyard
