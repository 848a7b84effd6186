#pragma once

#include "ui/widgets/RowTable.h"

#include <QStyledItemDelegate>

namespace rockyard {

/// Fills a table's last column with icons that act on their row. The keyboard reaches the same through the row's menu.
class RowButtons : public QStyledItemDelegate {
public:
    struct Button {
        QString toolTip;
        QIcon icon;
        std::function<void()> run; ///< Its row is the only selected one by then.
    };
    using Source = std::function<std::vector<Button>(const QString& key)>;

    RowButtons(RowTable* table, Source buttonsOf);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

private:
    std::optional<Button> buttonAt(const QPoint& place, const QRect& cell, const QModelIndex& index) const;

    RowTable* m_table;
    Source m_buttonsOf;
};

} // namespace rockyard
