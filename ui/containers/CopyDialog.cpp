#include "ui/containers/CopyDialog.h"

#include "ui/containers/RegistryDialog.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

CopyDialog::CopyDialog(Services& services, const HostBoard& board, CopyRequest request, QWidget* parent)
    : FormDialog(tr("Copy %1 from %2").arg(request.image, request.from), tr("Copy"), parent), m_services(services),
      m_request(std::move(request))
{
    m_search->setAccessibleName(tr("Search"));
    for (const HostBoard::Entry& entry : board.entries()) {
        if (entry.isReady() && entry.host.name != m_request.from) {
            const QStringList facts{entry.host.name, entry.result.facts->gpuSummary(), entry.host.tags.join(", ")};
            (new QTreeWidgetItem(m_hosts, facts))->setCheckState(0, Qt::Unchecked);
        }
    }
    m_hosts->fitColumns();
    QPushButton* all = makeButton("tickAll", tr("All shown"));
    QPushButton* none = makeButton("tickNone", tr("None"));
    QPushButton* registry = makeButton("editRegistry", tr("Registry…"));
    m_useRegistry->setObjectName("useRegistry");
    form()->addRow(tr("To"), makeRow({m_search, all, none}));
    setBody({m_hosts, m_useRegistry}, m_hosts);
    addFooter({registry});
    setReady(false);
    showRoute();
    if (m_hosts->topLevelItemCount() == 0) {
        showProblem({tr("No other host is ready."), tr("The Hosts page says what each one lacks.")});
    }

    connect(all, &QPushButton::clicked, this, [this] { tickShown(Qt::Checked); });
    connect(none, &QPushButton::clicked, this, [this] { tickShown(Qt::Unchecked); });
    connect(m_hosts, &QTreeWidget::itemChanged, this, [this] { setReady(!tickedHosts().isEmpty()); });
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (int row = 0; row < m_hosts->topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = m_hosts->topLevelItem(row);
            item->setHidden(!Row{{}, {{item->text(0)}, {item->text(1)}, {item->text(2)}}}.matches(text));
        }
    });
    connect(registry, &QPushButton::clicked, this, [this] {
        auto* dialog = new RegistryDialog(m_services, this);
        connect(dialog, &QDialog::accepted, this, &CopyDialog::showRoute);
        dialog->open();
    });
}

void CopyDialog::showRoute()
{
    startTask(
        this, [&services = m_services](const TaskContext&) { return findRegistry(services); },
        [this](const Registry& registry) {
            m_useRegistry->setEnabled(registry.isSet());
            m_useRegistry->setChecked(registry.isSet());
            m_useRegistry->setText(registry.isSet()
                                       ? tr("Through %1, so that only missing layers move").arg(registry.address)
                                       : tr("Through a registry. Without one, it is streamed over SSH."));
        },
        [this](const Error& error) { showProblem(error); });
}

void CopyDialog::tickShown(Qt::CheckState state)
{
    const QSignalBlocker once(m_hosts);
    for (int row = 0; row < m_hosts->topLevelItemCount(); ++row) {
        if (state == Qt::Unchecked || !m_hosts->topLevelItem(row)->isHidden()) {
            m_hosts->topLevelItem(row)->setCheckState(0, state);
        }
    }
    setReady(!tickedHosts().isEmpty());
}

QStringList CopyDialog::tickedHosts() const
{
    QStringList names;
    for (int row = 0; row < m_hosts->topLevelItemCount(); ++row) {
        if (const QTreeWidgetItem* item = m_hosts->topLevelItem(row); item->checkState(0) == Qt::Checked) {
            names << item->text(0);
        }
    }
    return names;
}

void CopyDialog::submit()
{
    m_request.to = tickedHosts();
    m_request.route.overSsh = !m_useRegistry->isChecked();
    Q_EMIT chosen(m_request);
}

} // namespace rockyard
