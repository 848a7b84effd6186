#include "ui/hosts/HostDialog.h"

#include "core/hosts/Inventory.h"

namespace rockyard {

HostDialog::HostDialog(const Services& services, const std::optional<Host>& existing, QWidget* parent)
    : FormDialog(existing ? tr("Edit %1").arg(existing->name) : tr("Add a host"),
                 existing ? tr("Save") : tr("Add host"), parent),
      m_services(services), m_editing(existing.has_value())
{
    m_engine->addItem(tr("Whichever works"), QString());
    m_engine->addItem("Docker", "docker");
    m_engine->addItem("Podman", "podman");
    QPushButton* browse = makeButton("browseKey", tr("Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Choose a private key"), QFileDialog::AcceptOpen, QDir::home().filePath(".ssh"),
                   [this](const QString& path) { m_key->setText(path); });
    });
    form()->addRow(tr("Address"), m_address);
    form()->addRow(tr("User"), m_user);
    form()->addRow(tr("Key file"), makeRow({m_key, browse}));
    form()->addRow(tr("Name"), m_name);
    form()->addRow(tr("Engine"), m_engine);
    form()->addRow(tr("Tags"), m_tags);
    m_address->setFocus();

    if (existing) {
        m_address->setText(formatDestination({.address = existing->address, .port = existing->port}));
        m_user->setText(existing->user);
        m_key->setText(existing->keyFile);
        m_name->setText(existing->name);
        m_tags->setText(existing->tags.join(", "));
        m_engine->setCurrentIndex(std::max(m_engine->findData(existing->engine), 0));
        form()->setRowVisible(m_name, false);
        for (int loginRow = 0; loginRow < 3; ++loginRow) {
            form()->setRowVisible(loginRow, !existing->isLocal());
        }
    }
}

void HostDialog::submit()
{
    Host host = parseDestination(m_address->text());
    if (const QString user = m_user->text().trimmed(); !user.isEmpty()) {
        host.user = user;
    }
    host.name = m_name->text().trimmed().isEmpty() ? nameForAddress(host.address) : m_name->text().trimmed();
    host.keyFile = m_key->text().trimmed();
    host.engine = m_engine->currentData().toString();
    host.tags = m_tags->text().split(',');
    Q_EMIT hostSaved((m_editing ? updateHost(m_services, host) : addHost(m_services, host)).name);
}

} // namespace rockyard
