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

} // namespace rockyard
