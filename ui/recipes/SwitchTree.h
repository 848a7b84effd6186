#pragma once

#include "core/recipes/CatalogEntry.h"

#include <QTreeWidget>

namespace rockyard {

/// An option's switches by group. One that another needs is ticked for it, and says so.
class SwitchTree : public QTreeWidget {
    Q_OBJECT
public:
    SwitchTree(EntryOption option, const QString& value);
    /// Those that the user ticked, one on each line.
    QString value() const { return m_chosen.join('\n'); }

private:
    void take(QTreeWidgetItem* item);
    void showTicks();

    const EntryOption m_option;
    QStringList m_chosen;
    std::vector<QTreeWidgetItem*> m_items; ///< One for each switch.
};

} // namespace rockyard
