#pragma once

#include <QTreeWidget>

namespace rockyard {

/// A flat table whose rows are ticked in the first column.
class TickList : public QTreeWidget {
public:
    TickList(const QString& objectName, const QString& accessibleName, const QStringList& headings);

    /// Makes the columns as wide as their texts.
    void fitColumns();
    QList<QTreeWidgetItem*> rows() const;
    /// The first column of the rows that are ticked.
    QStringList tickedNames() const;
};

} // namespace rockyard
