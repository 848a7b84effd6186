#pragma once

#include "ui/widgets/TabOrder.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QTreeView>

namespace rockyard {

inline QString describeControl(const QWidget* widget)
{
    return QString("%1 '%2'").arg(widget->metaObject()->className(), widget->objectName());
}

/// The controls for which a screen reader would have no name.
inline QStringList namelessControls(QWidget* window)
{
    QStringList nameless;
    for (QWidget* widget : window->inherits("QFileDialog") ? QList<QWidget*>() : tabStopsOf(window)) {
        if (widget->accessibleName().isEmpty() &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()) {
            nameless << describeControl(widget);
        }
    }
    return nameless;
}

inline QStringList clippedButtons(QWidget* window)
{
    QStringList clipped;
    for (const QWidget* widget : window->inherits("QFileDialog") ? QList<QWidget*>() : tabStopsOf(window)) {
        if (qobject_cast<const QAbstractButton*>(widget) && widget->maximumWidth() > widget->sizeHint().width() &&
            widget->width() < widget->sizeHint().width()) {
            clipped << describeControl(widget);
        }
    }
    return clipped;
}

/// How many of a table's rows can be seen whole.
inline int rowsOnScreen(const QTreeView* table)
{
    return table->viewport()->height() / table->visualRect(table->model()->index(0, 0)).height();
}

inline bool isWhollyOnScreen(const QWidget* widget)
{
    return widget->visibleRegion().boundingRect() == widget->rect();
}

/// A window too large for 1280x720, and steps of Tab against the order of reading.
inline QStringList layoutFaults(QWidget* window)
{
    QStringList faults;
    const QSize least = window->minimumSizeHint().expandedTo(window->minimumSize());
    if (least.width() > 1280 || least.height() > 660) {
        faults << QString("%1 needs %2x%3").arg(describeControl(window)).arg(least.width()).arg(least.height());
    }
    const QWidget* previous = nullptr;
    QRect before;
    for (const QWidget* widget : tabStopsOf(window)) {
        if (widget->visibleRegion().isEmpty()) {
            continue;
        }
        const QRect place = widget->visibleRegion().boundingRect().translated(widget->mapTo(window, QPoint()));
        const bool goesUp = place.bottom() < before.top() && place.left() < before.right();
        const bool goesLeft = place.right() < before.left() && place.top() < before.center().y();
        if (previous && (goesUp || goesLeft)) {
            faults << QString("Tab goes back from %1 to %2").arg(describeControl(previous), describeControl(widget));
        }
        previous = widget;
        before = place;
    }
    return faults;
}

} // namespace rockyard
