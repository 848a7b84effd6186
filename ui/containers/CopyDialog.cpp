#include "ui/containers/CopyDialog.h"

#include "ui/containers/RegistryDialog.h"
#include "ui/widgets/RowTable.h"

namespace rockyard {

CopyDialog::CopyDialog(Services& services, const HostBoard& board, CopyRequest request, QWidget* parent)
    : FormDialog(tr("Copy %1 from %2").arg(request.image, request.from), tr("Copy"), parent), m_services(services),
      m_request(std::move(request))
{
    for (const HostBoard::Entry& entry : board.entries()) {
        if (entry.isReady() && entry.host.name != m_request.from) {
            const QStringList facts{entry.host.name, entry.result.facts->gpuSummary(), entry.host.tags.join(", ")};
            (new QTreeWidgetItem(m_hosts, facts))->setCheckState(0, Qt::Unchecked);
        }
    }
    m_hosts->fitColumns();
    QPushButton* all = onClick(makeButton("tickAll", tr("All shown")), this, [this] { tickShown(Qt::Checked); });
    QPushButton* none = onClick(makeButton("tickNone", tr("None")), this, [this] { tickShown(Qt::Unchecked); });
    QPushButton* registry = makeButton("editRegistry", tr("Team registry…"));
    form()->addRow(tr("To"), makeRow({m_search, all, none}));
    setBody({m_hosts, m_useRegistry}, m_hosts);
    addFooter({registry});
    setReady(false);
    showRoute();
    if (m_hosts->topLevelItemCount() == 0) {
        showProblem({tr("No other host is ready."), tr("The Hosts page says what each one lacks.")});
    }

    connect(m_hosts, &QTreeWidget::itemChanged, this, [this] { setReady(!m_hosts->tickedNames().isEmpty()); });
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (QTreeWidgetItem* item : m_hosts->rows()) {
            item->setHidden(!Row{{}, {{item->text(0)}, {item->text(1)}, {item->text(2)}}}.matches(text));
        }
    });
    connect(registry, &QPushButton::clicked, this, [this] {
        auto* dialog = openDialog(new RegistryDialog(m_services, this));
        connect(dialog, &QDialog::accepted, this, &CopyDialog::showRoute);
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
        problemHandler());
}

void CopyDialog::tickShown(Qt::CheckState state)
{
    const QSignalBlocker once(m_hosts);
    for (QTreeWidgetItem* item : m_hosts->rows()) {
        if (state == Qt::Unchecked || !item->isHidden()) {
            item->setCheckState(0, state);
        }
    }
    setReady(!m_hosts->tickedNames().isEmpty());
}

void CopyDialog::submit()
{
    m_request.to = m_hosts->tickedNames();
    m_request.route.overSsh = !m_useRegistry->isChecked();
    Q_EMIT chosen(m_request);
}

} // namespace rockyard
