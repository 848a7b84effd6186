#include "ui/hosts/KeysDialog.h"

#include "ui/hosts/KeyDialogs.h"
#include "ui/widgets/FileDialogs.h"

#include <QApplication>
#include <QClipboard>

namespace rockyard {
namespace {

QString rowKey(const UserKey& key)
{
    return key.file.isEmpty() ? key.publicKey.fingerprint() : key.file;
}

} // namespace

KeysDialog::KeysDialog(Services& services, QString hostName, QWidget* parent)
    : TabbedAsLaidOut(parent), m_services(services), m_hostName(std::move(hostName))
{
    QPushButton* generate = onClick(makeButton("generateKey", tr("Generate…"), "add"), this, &KeysDialog::generate);
    QPushButton* import = makeButton("importKey", tr("Import…"));
    QPushButton* close = onClick(makePrimaryButton("closeKeys", tr("Close")), this, &QDialog::accept);
    QVBoxLayout* layout = startDialog(this, tr("SSH keys"), 150);
    addParts(layout, {m_status, m_notice, m_unusable, {m_table, 1}, m_usedBy});
    layout->addLayout(makeRow({generate, import, m_copy, m_install, nullptr, close}));
    m_table->setMinimumHeight(fontMetrics().height() * 14);
    m_notice->allowDismissing();
    close->setDefault(true);
    m_copy->setEnabled(false);
    m_install->setEnabled(false);

    connect(m_table, &RowTable::selectedKeyChanged, this, &KeysDialog::showHosts);
    connect(m_copy, &QPushButton::clicked, this, &KeysDialog::copyPublicHalf);
    connect(m_install, &QPushButton::clicked, this, &KeysDialog::install);
    connect(import, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Import a private key"), QFileDialog::AcceptOpen, QDir::homePath(),
                   [this](const QString& path) { this->import(path); });
    });
    load({});
}

void KeysDialog::load(const QString& keyToSelect)
{
    startTask(
        this, [&services = m_services](const TaskContext& task) { return listKeys(services, task.stop()); },
        [this, keyToSelect](const KeyListing& listing) { showKeys(listing, keyToSelect); }, m_notice->errorHandler());
}

void KeysDialog::showKeys(const KeyListing& listing, const QString& keyToSelect)
{
    constexpr qsizetype mostHostsNamed = 2;
    m_keys = listing.keys;
    std::vector<Row> rows;
    for (const UserKey& key : m_keys) {
        const QString hosts =
            key.hosts.size() > mostHostsNamed ? tr("%1 hosts").arg(key.hosts.size()) : key.hosts.join(", ");
        rows.push_back({rowKey(key),
                        {{key.name()},
                         {key.typeName()},
                         {key.publicKey.isNull() ? QString() : key.publicKey.fingerprint()},
                         {key.whereHeld()},
                         {hosts}}});
    }
    m_table->setRows(std::move(rows));
    m_table->select(keyToSelect);
    showHosts();
    m_copy->setEnabled(!m_keys.empty());
    m_install->setEnabled(!m_keys.empty());
    m_status->setText(
        (m_keys.empty() ? tr("There is no key in %1 or in your agent yet. Generate one, or import one.")
                        : tr("These are the keys in %1, the key files of your hosts, and the keys in your ssh agent."))
            .arg(keyFolder()));
    QStringList problems;
    std::ranges::transform(listing.problems, std::back_inserter(problems), &Error::message);
    if (!problems.isEmpty()) {
        m_unusable->showMessage(Tone::Warning, {}, problems.mid(0, 3).join('\n'));
    }
}

void KeysDialog::showHosts()
{
    constexpr qsizetype mostNamed = 30;
    const QStringList hosts = selected() ? selected()->hosts : QStringList();
    const QString more = hosts.size() > mostNamed ? tr(" and %1 more").arg(hosts.size() - mostNamed) : QString();
    const QString users = tr("Hosts that use this key: %1%2.").arg(hosts.mid(0, mostNamed).join(", "), more);
    m_usedBy->setText(QStringList{selected() ? selected()->file : QString(), hosts.isEmpty() ? QString() : users}
                          .join('\n')
                          .trimmed());
}

const UserKey* KeysDialog::selected() const
{
    const auto key = std::ranges::find(m_keys, m_table->selectedKey(), rowKey);
    return key == m_keys.end() ? nullptr : &*key;
}

void KeysDialog::generate()
{
    auto* dialog = openDialog(new GenerateKeyDialog(m_services, this));
    connect(dialog, &GenerateKeyDialog::generated, this, [this](const UserKey& key, const QString& remark) {
        m_notice->showMessage(Tone::Good, tr("Made %1.").arg(key.file), remark);
        load(rowKey(key));
    });
}

void KeysDialog::import(const QString& path)
{
    m_notice->attempt([&] {
        const UserKey key = importKey(path);
        m_notice->showMessage(Tone::Good, tr("The key is at %1.").arg(key.file));
        load(rowKey(key));
    });
}

void KeysDialog::copyPublicHalf()
{
    m_notice->attempt([&] {
        QApplication::clipboard()->setText(selected()->requirePublicKey().line());
        m_notice->showMessage(Tone::Good, tr("The public key of %1 is on the clipboard.").arg(selected()->name()));
    });
}

void KeysDialog::install()
{
    auto* dialog = openDialog(new InstallKeyDialog(m_services, m_hostName, selected()->publicKey.fingerprint(), this));
    connect(dialog, &InstallKeyDialog::installed, this,
            [this](const QString& hostName, const QString& keyName, const QString& remark) {
                m_notice->showMessage(Tone::Good, tr("%1 now accepts the key %2.").arg(hostName, keyName), remark);
                load(m_table->selectedKey());
                Q_EMIT installed(hostName);
            });
}

} // namespace rockyard
