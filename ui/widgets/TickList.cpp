#include "ui/widgets/TickList.h"

#include <QHeaderView>

namespace rockyard {

TickList::TickList(const QString& objectName, const QString& accessibleName, const QStringList& headings)
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    setHeaderLabels(headings);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({16, 16});
    header()->setResizeContentsPrecision(100);
}

void TickList::fitColumns()
{
    // Qt measures its own tick box, which is smaller than the theme's.
    constexpr int slack = 12;
    for (int column = 0; column + 1 < columnCount(); ++column) {
        resizeColumnToContents(column);
        setColumnWidth(column, columnWidth(column) + slack);
    }
}

QList<QTreeWidgetItem*> TickList::rows() const
{
    QList<QTreeWidgetItem*> items;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        items << topLevelItem(row);
    }
    return items;
}

QStringList TickList::tickedNames() const
{
    QStringList names;
    for (const QTreeWidgetItem* item : rows()) {
        if (item->checkState(0) == Qt::Checked) {
            names << item->text(0);
        }
    }
    return names;
}

} // namespace rockyard
