#include "ui/recipes/SwitchTree.h"

#include "ui/widgets/Theme.h"

#include <QHeaderView>

namespace rockyard {

SwitchTree::SwitchTree(EntryOption option, const QString& value)
    : m_option(std::move(option)), m_chosen(value.split('\n', Qt::SkipEmptyParts))
{
    setColumnCount(2);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setMinimumHeight(fontMetrics().height() * 14);
    setStyleSheet("QTreeView::item { padding: 2px 4px; }");
    header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    QTreeWidgetItem* group = nullptr;
    for (const Switch& each : m_option.switches) {
        if (!group || group->text(0) != each.group) {
            group = new QTreeWidgetItem(this, {each.group});
        }
        m_items.push_back(new QTreeWidgetItem(group, {each.name}));
        m_items.back()->setForeground(1, toneColor(Tone::Muted));
    }
    expandAll();
    showTicks();
    connect(this, &QTreeWidget::itemChanged, this, &SwitchTree::take);
}

void SwitchTree::take(QTreeWidgetItem* item)
{
    m_chosen.removeAll(item->text(0));
    if (item->checkState(0) == Qt::Checked) {
        m_chosen << item->text(0);
    }
    showTicks();
}

void SwitchTree::showTicks()
{
    const QSignalBlocker notAnEdit(this);
    const QStringList on = m_option.withNeededSwitches(m_chosen);
    for (std::size_t index = 0; index < m_items.size(); ++index) {
        const Switch& each = m_option.switches[index];
        QStringList neededBy;
        for (const Switch& other : m_option.switches) {
            if (on.contains(other.name) && other.needs.contains(each.name)) {
                neededBy << other.name;
            }
        }
        QTreeWidgetItem* item = m_items[index];
        item->setCheckState(0, on.contains(each.name) ? Qt::Checked : Qt::Unchecked);
        item->setDisabled(!neededBy.isEmpty());
        if (neededBy.isEmpty()) {
            item->setText(1, each.needs.isEmpty() ? QString() : tr("needs %1").arg(each.needs.join(", ")));
        } else {
            item->setText(1, tr("needed by %1").arg(neededBy.join(", ")));
        }
        item->setToolTip(1, item->text(1));
    }
}

} // namespace rockyard
