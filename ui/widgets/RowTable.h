#pragma once

#include "ui/widgets/Theme.h"

#include <QAbstractTableModel>
#include <QTreeView>

#include <vector>

namespace rockyard {

struct Cell {
    QString text;
    Tone state = Tone::Plain; ///< Anything else adds that state's icon.

    bool operator==(const Cell&) const = default;
};

struct Row {
    QString key;
    std::vector<Cell> cells;

    bool operator==(const Row&) const = default;
};

class RowModel : public QAbstractTableModel {
    Q_OBJECT
public:
    RowModel(QStringList headings, QObject* parent) : QAbstractTableModel(parent), m_headings(std::move(headings)) {}

    const std::vector<Row>& rows() const { return m_rows; }
    void setRows(std::vector<Row> rows);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_headings;
    std::vector<Row> m_rows;
};

/// A read-only table that keeps its selection, by key, when the rows change.
class RowTable : public QTreeView {
    Q_OBJECT
public:
    RowTable(const QString& objectName, const QStringList& headings);

    /// Selects the first row if the selected one is gone.
    void setRows(std::vector<Row> rows);
    /// Empty when there are no rows.
    const QString& selectedKey() const { return m_selected; }
    void select(const QString& key);

Q_SIGNALS:
    void selectedKeyChanged();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void setSelectedKey(const QString& key);

    RowModel* m_model;
    QString m_selected;
};

} // namespace rockyard
