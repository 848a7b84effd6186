#include "ui/widgets/RowButtons.h"

#include <QMouseEvent>
#include <QToolTip>

namespace rockyard {
namespace {

constexpr int rowButtonWidth = 26;

} // namespace

RowButtons::RowButtons(RowTable* table, Source buttonsOf)
    : QStyledItemDelegate(table), m_table(table), m_buttonsOf(std::move(buttonsOf))
{
    table->setItemDelegateForColumn(table->model()->columnCount() - 1, this);
}

void RowButtons::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    QRect place(option.rect.left() + 5, option.rect.center().y() - 7, 16, 16);
    for (const Button& button : m_buttonsOf(m_table->keyAt(index))) {
        button.icon.paint(painter, place);
        place.translate(rowButtonWidth, 0);
    }
}

std::optional<RowButtons::Button> RowButtons::buttonAt(const QPoint& place, const QRect& cell,
                                                       const QModelIndex& index) const
{
    const std::vector<Button> buttons = m_buttonsOf(m_table->keyAt(index));
    const int number = (place.x() - cell.left()) / rowButtonWidth;
    return cell.contains(place) && number < std::ssize(buttons) ? std::optional(buttons[number]) : std::nullopt;
}

bool RowButtons::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                           const QModelIndex& index)
{
    QToolTip::showText(event->globalPos(), buttonAt(event->pos(), option.rect, index).value_or(Button()).toolTip, view);
    return true;
}

bool RowButtons::editorEvent(QEvent* event, QAbstractItemModel* /*model*/, const QStyleOptionViewItem& option,
                             const QModelIndex& index)
{
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse || mouse->button() != Qt::LeftButton) {
        return false;
    }
    const std::optional<Button> button = buttonAt(mouse->pos(), option.rect, index);
    if (button && event->type() == QEvent::MouseButtonPress) {
        m_table->select(m_table->keyAt(index));
        button->run();
    }
    return button.has_value();
}

} // namespace rockyard
