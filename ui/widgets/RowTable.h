#pragma once

#include "ui/widgets/Theme.h"

#include <QAbstractTableModel>
#include <QDateTime>
#include <QTreeView>

#include <vector>

namespace rockyard {

struct Cell {
    QString text;
    Tone state = Tone::Plain; ///< Anything else adds that state's icon.
    qint64 amount = 0;        ///< Sorts before the text does.
    bool isMarked = false;    ///< It stands out from the rest, as what differs does.

    bool operator==(const Cell&) const = default;
};

struct Row {
    QString key;
    std::vector<Cell> cells;

    bool operator==(const Row&) const = default;
    /// True if each word of `filter` is in one of its cells.
    bool matches(const QString& filter) const;
};

/// With the year only if it is not this one.
Cell dateCell(const QDateTime& time);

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
    RowTable(const QString& objectName, const QString& accessibleName, const QStringList& headings);

    /// A click on a heading sorts by that column. Empty cells stay last.
    void allowSorting();
    /// For rows that arrive in no order: the first stays selected until a row is chosen.
    void followFirstRow() { m_followsFirstRow = true; }
    /// If the selected rows are gone, selects the one that took their place.
    void setRows(std::vector<Row> rows);
    /// The current row's. Empty when there are no rows.
    const QString& selectedKey() const { return m_selected; }
    QStringList selectedKeys() const;
    QString keyAt(const QModelIndex& index) const { return m_model->rows().at(index.row()).key; }
    /// Makes it as tall as its rows, up to that many.
    void fitHeight(int mostRows);
    void select(const QString& key);

Q_SIGNALS:
    void selectedKeyChanged();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void sort(std::vector<Row>& rows) const;
    void fitColumns();
    void shareWidth();
    void restoreSelection(const QStringList& keys, int formerPlace);

    RowModel* m_model;
    std::vector<Row> m_unsorted;
    QList<int> m_wantedWidths;
    QList<int> m_givenWidths;
    QString m_selected;
    QStringList m_lastSelection; ///< It outlasts a search that finds nothing.
    bool m_followsFirstRow = false;
    bool m_isRefilling = false;
};

} // namespace rockyard
