#include "ui/recipes/SecretsDialog.h"

#include "core/inventory/NamedSecrets.h"

namespace rockyard {

SecretsDialog::SecretsDialog(Services& services, QStringList names, QWidget* parent)
    : FormDialog(tr("Secrets"), tr("Keep secret"), parent), m_services(services), m_names(std::move(names))
{
    m_value->setEchoMode(QLineEdit::Password);
    addExplanation(tr("A secret opens a private repository, and your own steps can read it in /run/secrets. "
                      "The recipe holds its name, and your keychain its value."));
    form()->addRow(m_table);
    form()->addRow(tr("Name"), m_name);
    form()->addRow(tr("Value"), m_value);
    m_table->setFixedHeight(fontMetrics().height() * 8);
    QPushButton* removal = makeDangerButton("removeSecret", tr("Remove…"));
    QMenu* menu = attachMenu(removal, "secretMenu");
    menu->addAction(tr("From this recipe"), this, [this] { remove(false); });
    menu->addAction(tr("From this recipe and the keychain"), this, [this] { remove(true); });
    addFooter({removal});
    connect(m_table, &RowTable::selectedKeyChanged, this, [this] { m_name->setText(m_table->selectedKey()); });
    connect(this, &SecretsDialog::namesChanged, removal, [this, removal] { removal->setHidden(m_names.isEmpty()); });
    removal->setHidden(m_names.isEmpty());
    (m_names.isEmpty() ? m_name : m_value)->setFocus();
    readStates();
}

void SecretsDialog::readStates()
{
    form()->setRowVisible(m_table, !m_names.isEmpty());
    startTask(
        this,
        [&services = m_services, names = m_names](const TaskContext& task) {
            std::vector<Row> rows;
            for (const QString& name : names) {
                const bool kept = hasNamedSecret(services, name, task.stop());
                rows.push_back(
                    {name, {{name}, {kept ? tr("Kept") : tr("Missing"), kept ? Tone::Good : Tone::Warning}}});
            }
            return rows;
        },
        [this](const std::vector<Row>& rows) { m_table->setRows(rows); }, problemHandler());
}

void SecretsDialog::remove(bool fromKeychain)
{
    const QString name = m_table->selectedKey();
    if (m_names.removeAll(name) == 0) {
        return;
    }
    Q_EMIT namesChanged(m_names);
    startTask(
        this,
        [&services = m_services, name, fromKeychain](const TaskContext& task) {
            if (fromKeychain) {
                forgetNamedSecret(services, name, task.stop());
            }
        },
        [this] { readStates(); }, problemHandler());
}

void SecretsDialog::submit()
{
    const QString name = m_name->text().trimmed();
    requireSecretName(name);
    finishInTask(
        [&services = m_services, name, value = m_value->text()](const TaskContext& task) {
            return (value.isEmpty() && hasNamedSecret(services, name, task.stop())) ||
                   keepNamedSecret(services, name, value, task.stop());
        },
        [this, name](bool inKeychain) {
            if (!m_names.contains(name)) {
                Q_EMIT namesChanged(m_names << name);
            }
            if (!inKeychain) {
                Q_EMIT keptOnlyInMemory(name);
            }
        });
}

} // namespace rockyard
