#include "ui/hosts/HostDialog.h"

#include "core/inventory/Inventory.h"
#include "core/inventory/Keys.h"
#include "core/inventory/SshLine.h"
#include "ui/widgets/FileDialogs.h"

#include <QScreen>

#include <set>

namespace rockyard {

constexpr int firstFoldedRow = 2;

HostDialog::HostDialog(const Services& services, std::optional<Host> existing, QWidget* parent)
    : FormDialog(existing ? tr("Edit %1").arg(existing->name) : tr("Add a host"),
                 existing ? tr("Save") : tr("Add host"), parent),
      m_services(services), m_existing(std::move(existing))
{
    m_engine->addItem(tr("Whichever works"), QString());
    for (const QString& name : knownEngines()) {
        m_engine->addItem(name.left(1).toUpper() + name.mid(1), name);
    }
    m_note->setTabChangesFocus(true);
    m_note->setFixedHeight(fontMetrics().height() * 4);
    QPushButton* browse = makeButton("browseKey", tr("Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFile(this, tr("Choose a private key"), QFileDialog::AcceptOpen, keyFolder(),
                   [this](const QString& path) { m_key->setText(path); });
    });
    form()->addRow(tr("Address"), m_address);
    m_more->setProperty("role", "tool");
    m_more->setAutoDefault(false);
    form()->addRow(QString(), makeRow({m_more, nullptr}));
    form()->addRow(tr("User"), m_user);
    form()->addRow(tr("Key file"), makeRow({m_key, browse}));
    form()->addRow(tr("Jump host"), m_jump);
    form()->addRow(tr("Name"), m_name);
    form()->addRow(tr("Engine"), makeRow({m_engine, m_sudo, nullptr}));
    form()->addRow(tr("Slurm"), m_slurm);
    for (QWidget* unused : std::initializer_list<QWidget*>{m_engine, m_sudo, m_buildsAtOnce}) {
        connect(m_slurm, &QCheckBox::toggled, unused, &QWidget::setDisabled);
    }
    form()->addRow(tr("Tags"), m_tags);
    form()->addRow(tr("Reserved until"), m_reserved);
    form()->addRow(tr("Builds"), makeRow({m_buildsAtOnce, m_keepDays, m_network, nullptr}));
    form()->addRow(tr("Job folder"), m_jobFolder);
    form()->addRow(tr("Note"), m_note);
    showBuildSettings(m_existing.value_or(Host()));
    m_address->setFocus();
    // Unfolding only adds to the bottom, and moves nothing that was there.
    setMinimumWidth(std::max(minimumWidth(), sizeHint().width()));
    m_unfoldedHeight = sizeHint().height();
    form()->labelForField(m_address)->setMinimumWidth(form()->labelForField(m_reserved)->sizeHint().width());
    unfold(m_existing.has_value());
    if (m_existing) {
        showHost(*m_existing);
    }
    connect(m_more, &QPushButton::clicked, this, [this] {
        try {
            takeSshLine();
        } catch (const Error& problem) {
            showProblem(problem);
        }
        unfold(m_user->isHidden());
        shrinkToFit();
    });
}

void HostDialog::showEvent(QShowEvent* event)
{
    FormDialog::showEvent(event);
    if (!event->spontaneous()) {
        const int lowest = screen()->availableGeometry().bottom() - m_unfoldedHeight - 6 * fontMetrics().height();
        move(x(), std::max(std::min(y(), lowest), screen()->availableGeometry().top()));
    }
}

void HostDialog::unfold(bool unfolded)
{
    for (int row = firstFoldedRow; row < form()->rowCount(); ++row) {
        form()->setRowVisible(row, unfolded);
    }
    m_more->setText(unfolded ? tr("Fewer options") : tr("More options"));
    m_more->setIcon(themedIcon(unfolded ? "up" : "down"));
    alignFormLabels(this);
}

void HostDialog::takeSshLine()
{
    if (!m_address->text().simplified().contains(' ')) {
        return;
    }
    const Host host = readAddressOrSshLine(m_address->text());
    m_address->setText(formatDestination({.address = host.address, .port = host.port}));
    for (const auto& [field, value] : {std::pair(m_user, host.user), {m_key, host.keyFile}, {m_jump, host.jump}}) {
        field->setText(value.isEmpty() ? field->text() : value);
    }
}

void HostDialog::showHost(const Host& host)
{
    constexpr int rowsOfTheLogin = 6;
    m_address->setText(formatDestination({.address = host.address, .port = host.port}));
    m_user->setText(host.user);
    m_key->setText(host.keyFile);
    m_jump->setText(host.jump);
    m_name->setText(host.name);
    m_engine->setCurrentIndex(std::max(m_engine->findData(host.engine), 0));
    m_sudo->setChecked(host.sudo);
    m_slurm->setChecked(host.slurm);
    m_tags->setText(host.tags.join(", "));
    m_reserved->setText(formatReservationEnd(host.reservedUntil));
    m_note->setPlainText(host.note);
    for (int row = 0; row < rowsOfTheLogin; ++row) {
        form()->setRowVisible(row, !host.isLocal() && row != firstFoldedRow - 1);
    }
}

void HostDialog::showBuildSettings(const Host& host)
{
    for (const int count : std::set{1, 2, 3, 4, 8, host.buildsAtOnce}) {
        m_buildsAtOnce->addItem(count == 1 ? tr("One at a time") : tr("%1 at a time").arg(count), count);
    }
    m_buildsAtOnce->setToolTip(tr("A build that compiles waits while this many, of any user, are ahead of it."));
    for (const int days : std::set{0, 7, 30, 90, 365, host.keepDays}) {
        const QString some = days == 1 ? tr("Logs kept for a day") : tr("Logs kept for %1 days").arg(days);
        m_keepDays->addItem(days == 0 ? tr("Logs kept for ever") : some, days);
    }
    m_keepDays->setToolTip(
        tr("Older logs are deleted when a build starts there. Reports, lock files and images stay."));
    m_network->addItems({tr("On the host's network"), tr("On the engine's network")});
    m_buildsAtOnce->setCurrentIndex(m_buildsAtOnce->findData(host.buildsAtOnce));
    m_keepDays->setCurrentIndex(m_keepDays->findData(host.keepDays));
    m_network->setCurrentIndex(host.hostNetwork ? 0 : 1);
    m_jobFolder->setText(host.jobFolder);
}

void HostDialog::submit()
{
    takeSshLine();
    Host host = parseDestination(m_address->text());
    if (const QString user = m_user->text().trimmed(); !user.isEmpty()) {
        host.user = user;
    }
    host.name = m_name->text().trimmed().isEmpty() ? nameForAddress(host.address) : m_name->text().trimmed();
    host.keyFile = m_key->text().trimmed();
    host.jump = m_jump->text();
    host.engine = m_engine->currentData().toString();
    host.sudo = m_sudo->isChecked();
    host.slurm = m_slurm->isChecked();
    host.slurmDefaults = m_existing.value_or(Host()).slurmDefaults;
    host.tags = {m_tags->text()};
    host.reservedUntil = parseReservationEnd(m_reserved->text());
    host.buildsAtOnce = m_buildsAtOnce->currentData().toInt();
    host.keepDays = m_keepDays->currentData().toInt();
    host.hostNetwork = m_network->currentIndex() == 0;
    host.jobFolder = m_jobFolder->text().trimmed();
    host.note = m_note->toPlainText();
    const auto save = [&services = m_services, before = m_existing, host](const TaskContext&) {
        return before ? updateHost(services, *before, host) : addHost(services, host);
    };
    setWorking(true);
    const auto finish = [this](const Host& saved) {
        Q_EMIT hostSaved(saved.name);
        accept();
    };
    startTask(this, save, finish, [this](const Error& problem) {
        setWorking(false);
        // What is wrong may be a field that is folded away, such as a name that is taken.
        if (!m_existing) {
            unfold(true);
        }
        showProblem(problem);
    });
}

TagDialog::TagDialog(const Services& services, const std::vector<Host>& hosts, QWidget* parent)
    : FormDialog(tr("Tag %1 hosts").arg(hosts.size()), tr("Save"), parent), m_services(services),
      m_shared(hosts.front().tags)
{
    for (const Host& host : hosts) {
        m_names << host.name;
        m_shared.removeIf([&host](const QString& tag) { return !host.tags.contains(tag); });
    }
    m_tags->setText(m_shared.join(", "));
    addExplanation(tr("These are the tags that all of them have. Their other tags stay."));
    form()->addRow(tr("Tags"), m_tags);
}

void TagDialog::submit()
{
    QStringList removed = m_shared;
    for (const QString& tag : m_tags->text().split(',')) {
        removed.removeAll(tag.simplified());
    }
    finishInTask([&services = m_services, names = m_names, added = m_tags->text(), removed](const TaskContext&) {
        tagHosts(services, names, {added}, removed);
    });
}

} // namespace rockyard
