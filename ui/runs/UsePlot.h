#pragma once

#include "core/model/RunRecord.h"

#include <QStyledItemDelegate>

#include <functional>

namespace rockyard {

/// A run's GPUs from its start: the area is how busy they were, and the dashed line their memory in use.
class UsePlot : public QWidget {
    Q_OBJECT
public:
    UsePlot();
    void showUse(const std::vector<RunSample>& use);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<RunSample> m_use;
};

/// The same in a cell of a RowTable.
class UsePlotDelegate : public QStyledItemDelegate {
public:
    using Lookup = std::function<std::vector<RunSample>(const QString& rowKey)>;
    UsePlotDelegate(Lookup useOf, QObject* parent) : QStyledItemDelegate(parent), m_useOf(std::move(useOf)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    Lookup m_useOf;
};

/// "87% busy on average, at most 61 GB of 192 GB".
QString summariseUse(const std::vector<RunSample>& use);

} // namespace rockyard
