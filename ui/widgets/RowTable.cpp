#include "ui/widgets/RowTable.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Icons.h"

#include <QHeaderView>
#include <QResizeEvent>

#include <numeric>

namespace rockyard {

bool Row::matches(const QString& filter) const
{
    return std::ranges::all_of(filter.split(' ', Qt::SkipEmptyParts), [this](const QString& word) {
        return std::ranges::any_of(cells,
                                   [&](const Cell& cell) { return cell.text.contains(word, Qt::CaseInsensitive); });
    });
}

Cell dateCell(const QDateTime& time)
{
    const QDateTime here = time.toLocalTime();
    const bool isThisYear = here.date().year() == QDate::currentDate().year();
    return {QLocale().toString(here, isThisYear ? "d MMM, HH:mm" : "d MMM yyyy"), Tone::Plain, time.toSecsSinceEpoch()};
}

void RowModel::setRows(std::vector<Row> rows)
{
    if (!std::ranges::equal(rows, m_rows, {}, &Row::key, &Row::key)) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
        return;
    }
    // A view looks at every cell that it is told about, shown or not.
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (rows[row] != m_rows[row]) {
            m_rows[row] = std::move(rows[row]);
            Q_EMIT dataChanged(index(row, 0), index(row, columnCount({}) - 1));
        }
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
    if (cell.isMarked && (role == Qt::ForegroundRole || role == Qt::FontRole)) {
        return role == Qt::FontRole ? QVariant(fontOf(TextStyle::Strong)) : QVariant(toneColor(Tone::Warning));
    }
    if (role == Qt::ToolTipRole && cell.text.size() > 12) {
        return plainToolTip(cell.text);
    }
    return role == Qt::DisplayRole ? cell.text : QVariant();
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section) : QVariant();
}

RowTable::RowTable(const QString& objectName, const QString& accessibleName, const QStringList& headings)
    : m_model(new RowModel(headings, this))
{
    setObjectName(objectName);
    setAccessibleName(accessibleName);
    QTreeView::setModel(m_model);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({16, 16});
    header()->setSectionsMovable(false);
    header()->setDefaultSectionSize(fontMetrics().averageCharWidth() * 9);
    fitColumns();
}

void RowTable::allowSorting()
{
    header()->setSectionsClickable(true);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorShown(true);
    header()->setSortIndicatorClearable(true);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this] {
        setRows(m_unsorted);
        scrollToTop();
    });
}

void RowTable::setRows(std::vector<Row> rows)
{
    if (header()->isSortIndicatorShown()) {
        m_unsorted = rows;
        sort(rows);
    }
    const QStringList selection = selectedKeys();
    m_lastSelection = selection.isEmpty() ? m_lastSelection : selection;
    const int place = currentIndex().row();
    m_isRefilling = true;
    m_model->setRows(std::move(rows));
    fitColumns();
    if (m_followsFirstRow) {
        setCurrentIndex(m_model->index(0, 0));
    } else if (!currentIndex().isValid()) {
        restoreSelection(m_lastSelection, place);
    }
    m_isRefilling = false;
    const QString current = currentIndex().isValid() ? m_model->rows().at(currentIndex().row()).key : QString();
    if (std::exchange(m_selected, current) != current || selectedKeys().size() != selection.size()) {
        Q_EMIT selectedKeyChanged();
    }
}

void RowTable::sort(std::vector<Row>& rows) const
{
    const int column = header()->sortIndicatorSection();
    if (column < 0 || column >= header()->count()) {
        return;
    }
    const bool descending = header()->sortIndicatorOrder() == Qt::DescendingOrder;
    std::ranges::stable_sort(rows, [&](const Row& first, const Row& second) {
        const Cell& left = (descending ? second : first).cells[column];
        const Cell& right = (descending ? first : second).cells[column];
        if (left.text.isEmpty() != right.text.isEmpty()) {
            return second.cells[column].text.isEmpty();
        }
        return left.amount == right.amount ? naturallyBefore(left.text, right.text) : left.amount < right.amount;
    });
}

// Asking the style for each cell would take longer than all else in a table of a thousand rows.
void RowTable::fitColumns()
{
    constexpr int padding = 24;
    const int widest = fontMetrics().averageCharWidth() * 72;
    m_wantedWidths.resize(header()->count());
    for (int column = 0; column < header()->count(); ++column) {
        Cell longest;
        for (const Row& row : m_model->rows()) {
            const Cell& cell = row.cells[column];
            longest.text = cell.text.size() > longest.text.size() ? cell.text : longest.text;
            longest.state = cell.state == Tone::Plain ? longest.state : cell.state;
            longest.isMarked = longest.isMarked || cell.isMarked;
        }
        const QFontMetrics metrics = longest.isMarked ? QFontMetrics(fontOf(TextStyle::Strong)) : fontMetrics();
        const int text =
            metrics.horizontalAdvance(longest.text) + (longest.state == Tone::Plain ? 0 : iconSize().width() + 6);
        const int heading =
            fontMetrics().horizontalAdvance(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        const int wanted = std::min(std::max(text, heading + 8) + padding, widest);
        // Columns that shrank with every change of state would never be still.
        m_wantedWidths[column] = std::max(m_wantedWidths[column], wanted);
    }
    shareWidth();
}

// The widest columns give way first, so that the table need not scroll sideways.
void RowTable::shareWidth()
{
    const int narrowest = fontMetrics().averageCharWidth() * 15;
    QList<int> widths = m_wantedWidths;
    for (int most = std::ranges::max(widths); testAttribute(Qt::WA_Resized) && most > narrowest &&
                                              std::reduce(widths.begin(), widths.end()) > viewport()->width();) {
        most -= 4;
        std::ranges::for_each(widths, [most](int& width) { width = std::min(width, most); });
    }
    m_givenWidths.resize(widths.size());
    for (int column = 0; column < widths.size(); ++column) {
        // Otherwise it keeps a width that the user has dragged it to.
        if (std::exchange(m_givenWidths[column], widths[column]) != widths[column]) {
            setColumnWidth(column, widths[column]);
        }
    }
}

void RowTable::restoreSelection(const QStringList& keys, int formerPlace)
{
    const std::vector<Row>& rows = m_model->rows();
    const QSet<QString> wanted(keys.begin(), keys.end());
    QItemSelection selection;
    int current = -1;
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (!wanted.contains(rows[row].key)) {
            continue;
        }
        const bool continues = !selection.isEmpty() && selection.last().bottom() == row - 1;
        const int top = continues ? selection.takeLast().top() : row;
        selection << QItemSelectionRange(m_model->index(top, 0), m_model->index(row, header()->count() - 1));
        current = current < 0 || rows[row].key == m_selected ? row : current;
    }
    if (current < 0 && !rows.empty()) {
        setCurrentIndex(m_model->index(formerPlace < std::ssize(rows) ? std::max(formerPlace, 0) : 0, 0));
        return;
    }
    // The user may have scrolled elsewhere.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(m_model->index(current, 0), QItemSelectionModel::NoUpdate);
    if (selectionMode() != NoSelection) {
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    }
    setAutoScroll(true);
}

QStringList RowTable::selectedKeys() const
{
    QStringList keys;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom() && range.left() == 0; ++row) {
            keys << m_model->rows().at(row).key;
        }
    }
    return keys.isEmpty() && currentIndex().isValid() ? QStringList{m_selected} : keys;
}

void RowTable::fitHeight(int mostRows)
{
    ensurePolished();
    const int rows = std::clamp(m_model->rowCount({}), 1, mostRows);
    setFixedHeight(header()->sizeHint().height() + rows * std::max(sizeHintForRow(0), fontMetrics().height()) +
                   2 * frameWidth() + 2);
}

void RowTable::select(const QString& key)
{
    const std::vector<Row>& rows = m_model->rows();
    if (const auto found = std::ranges::find(rows, key, &Row::key); found != rows.end()) {
        m_followsFirstRow = false;
        selectionModel()->setCurrentIndex(m_model->index(static_cast<int>(found - rows.begin()), 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

void RowTable::mousePressEvent(QMouseEvent* event)
{
    m_followsFirstRow = false;
    QTreeView::mousePressEvent(event);
}

// A terminal that opens below must not hide the selected row.
void RowTable::resizeEvent(QResizeEvent* event)
{
    const QRect row = visualRect(currentIndex());
    QTreeView::resizeEvent(event);
    shareWidth();
    if (row.top() < event->oldSize().height() && row.bottom() > event->size().height() &&
        event->size().height() < event->oldSize().height()) {
        scrollTo(currentIndex());
    }
}

void RowTable::keyPressEvent(QKeyEvent* event)
{
    m_followsFirstRow = false;
    QTreeView::keyPressEvent(event);
}

void RowTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (current.isValid() && !m_isRefilling) {
        m_selected = m_model->rows().at(current.row()).key;
        Q_EMIT selectedKeyChanged();
    }
}

void RowTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (!m_isRefilling && selectionMode() != SingleSelection) {
        Q_EMIT selectedKeyChanged();
    }
}

} // namespace rockyard
