#pragma once

#include <QAbstractButton>
#include <QAccessible>
#include <QPointer>
#include <QTest>

namespace rockyard {

/// What Tab passes through in `window`, in that order.
inline QList<QWidget*> tabStopsOf(QWidget* window)
{
    QList<QWidget*> stops;
    for (QWidget* widget = window->nextInFocusChain(); widget != window; widget = widget->nextInFocusChain()) {
        if (widget->window() == window && widget->isVisible() && !widget->focusProxy() &&
            (widget->focusPolicy() & Qt::TabFocus) != 0) {
            stops << widget;
        }
    }
    return stops;
}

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

/// A window too large for 1280x720, buttons that are cut short, and steps of Tab against the order of reading.
inline QStringList layoutFaults(QWidget* window)
{
    QStringList faults;
    const QSize least = window->minimumSizeHint().expandedTo(window->minimumSize());
    if (least.width() > 1280 || least.height() > 660) {
        faults << QString("%1 needs %2x%3").arg(describeControl(window)).arg(least.width()).arg(least.height());
    }
    // The order is settled when Tab is pressed.
    const QPointer<QWidget> focused = window->focusWidget();
    QTest::keyClick(window, Qt::Key_Tab);
    if (focused) {
        focused->setFocus();
    }
    const QWidget* previous = nullptr;
    QRect before;
    for (const QWidget* widget : tabStopsOf(window)) {
        if (qobject_cast<const QAbstractButton*>(widget) && widget->maximumWidth() > widget->sizeHint().width() &&
            widget->width() < widget->sizeHint().width()) {
            faults << describeControl(widget) + " is cut short";
        }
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
