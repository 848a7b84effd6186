#include "ui/widgets/TabOrder.h"

#include <QFormLayout>
#include <QScrollArea>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace rockyard {
namespace {

QList<QObject*> partsOfLayout(const QLayout* layout)
{
    QList<QLayoutItem*> items;
    // A form counts its items in the order in which they were added, and not by row.
    const auto* form = qobject_cast<const QFormLayout*>(layout);
    for (int index = 0; index < (form ? form->rowCount() : layout->count()); ++index) {
        items << (form ? form->itemAt(index, QFormLayout::FieldRole) : layout->itemAt(index));
    }
    items.removeAll(nullptr);
    QList<QObject*> parts;
    for (QLayoutItem* item : items) {
        parts << item->widget() << item->layout();
    }
    return parts;
}

QList<QObject*> partsOfWidget(const QWidget* widget)
{
    if (const auto* tabs = qobject_cast<const QTabWidget*>(widget)) {
        return {tabs->tabBar(), tabs->cornerWidget(), tabs->currentWidget()};
    }
    if (const auto* area = qobject_cast<const QScrollArea*>(widget)) {
        return {area->widget()};
    }
    QList<QObject*> parts{widget->layout()};
    const auto* splitter = qobject_cast<const QSplitter*>(widget);
    for (int index = 0; splitter && index < splitter->count(); ++index) {
        parts << splitter->widget(index);
    }
    const auto* bar = qobject_cast<const QTabBar*>(widget);
    for (int index = 0; bar && index < bar->count(); ++index) {
        parts << bar->tabButton(index, QTabBar::RightSide);
    }
    // Those that float above the layout, such as a search bar.
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        parts << (child->isWindow() ? nullptr : child);
    }
    return parts;
}

} // namespace

void orderTabsAsLaidOut(QWidget* window)
{
    QWidget* previous = nullptr;
    QSet<const QObject*> seen{nullptr};
    for (QList<QObject*> pending{window}; !pending.isEmpty();) {
        QObject* part = pending.takeLast();
        auto* widget = qobject_cast<QWidget*>(part);
        if (seen.contains(part) || (widget && !widget->isVisibleTo(window))) {
            continue;
        }
        seen << part;
        if (widget && !widget->focusProxy() && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            if (previous) {
                QWidget::setTabOrder(previous, widget);
            }
            previous = widget;
        }
        const QList<QObject*> parts = widget ? partsOfWidget(widget) : partsOfLayout(qobject_cast<QLayout*>(part));
        std::ranges::reverse_copy(parts, std::back_inserter(pending));
    }
}

} // namespace rockyard
