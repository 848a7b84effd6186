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
    if (bar) {
        return parts; // The arrow keys do what its scroll buttons do.
    }
    // Those that float above the layout, such as a search bar.
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        parts << (child->isWindow() ? nullptr : child);
    }
    return parts;
}

QList<QWidget*> visibleInReadingOrder(QWidget* window)
{
    QList<QWidget*> widgets;
    QSet<const QObject*> seen{nullptr};
    for (QList<QObject*> pending{window}; !pending.isEmpty();) {
        QObject* part = pending.takeLast();
        auto* widget = qobject_cast<QWidget*>(part);
        if (seen.contains(part) || (widget && !widget->isVisibleTo(window))) {
            continue;
        }
        seen << part;
        widgets << widget;
        const QList<QObject*> parts = widget ? partsOfWidget(widget) : partsOfLayout(qobject_cast<QLayout*>(part));
        std::ranges::reverse_copy(parts, std::back_inserter(pending));
    }
    widgets.removeAll(nullptr);
    return widgets;
}

bool isTabStop(const QWidget* widget)
{
    return widget->isEnabled() && !widget->focusProxy() && (widget->focusPolicy() & Qt::TabFocus) != 0;
}

} // namespace

QList<QWidget*> tabStopsOf(QWidget* window)
{
    QList<QWidget*> widgets = visibleInReadingOrder(window);
    widgets.removeIf(std::not_fn(isTabStop));
    return widgets;
}

bool focusNextTabStop(QWidget* window, bool forward)
{
    QList<QWidget*> widgets = visibleInReadingOrder(window);
    if (!forward) {
        std::ranges::reverse(widgets);
    }
    std::ranges::rotate(widgets, widgets.begin() + widgets.indexOf(window->focusWidget()) + 1);
    const auto next = std::ranges::find_if(widgets, isTabStop);
    if (next == widgets.end()) {
        return false;
    }
    window->setAttribute(Qt::WA_KeyboardFocusChange); // Or the style draws no focus.
    (*next)->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget* outer = (*next)->parentWidget(); outer && outer != window; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer)) {
            area->ensureWidgetVisible(*next);
        }
    }
    return true;
}

} // namespace rockyard
