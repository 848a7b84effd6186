#include "ui/widgets/RowTable.h"

#include "ui/widgets/Icons.h"

#include <QHeaderView>

namespace rockyard {

void RowModel::setRows(std::vector<Row> rows)
{
    if (!std::ranges::equal(rows, m_rows, {}, &Row::key, &Row::key)) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else if (rows != m_rows) {
        m_rows = std::move(rows);
        Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }
}

int RowModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RowModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Cell& cell = m_rows.at(index.row()).cells.at(index.column());
    if (role == Qt::DecorationRole && cell.state != Tone::Plain) {
        return toneIcon(cell.state);
    }
    return role == Qt::DisplayRole ? cell.text : QVariant();
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
}

RowTable::RowTable(const QString& objectName, const QStringList& headings) : m_model(new RowModel(headings, this))
{
    setObjectName(objectName);
    QTreeView::setModel(m_model);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({16, 16});
    header()->setSectionsMovable(false);
}

void RowTable::setRows(std::vector<Row> rows)
{
    m_model->setRows(std::move(rows));
    for (int column = 0; column + 1 < header()->count(); ++column) {
        const int wanted = std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + 14;
        setColumnWidth(column, wanted);
    }
    select(m_selected);
}

void RowTable::select(const QString& key)
{
    const std::vector<Row>& rows = m_model->rows();
    const auto found = std::ranges::find(rows, key, &Row::key);
    const int row = found == rows.end() ? 0 : static_cast<int>(found - rows.begin());
    if (rows.empty()) {
        setSelectedKey({});
    } else if (currentIndex().row() != row) {
        setCurrentIndex(m_model->index(row, 0));
    }
}

void RowTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (current.isValid()) {
        setSelectedKey(m_model->rows().at(current.row()).key);
    }
}

void RowTable::setSelectedKey(const QString& key)
{
    if (std::exchange(m_selected, key) != key) {
        Q_EMIT selectedKeyChanged();
    }
}

} // namespace rockyard
