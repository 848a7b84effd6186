#include "ui/window/Palette.h"

#include "ui/widgets/FormDialog.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace rockyard {

Palette::Palette(QWidget* window) : QDialog(window)
{
    setObjectName("palette");
    QVBoxLayout* layout = startDialog(this, tr("Find an action, host or recipe"), 124);
    addParts(layout, {m_query, m_nothing, {m_table, 1}});
    m_query->setAccessibleName(m_query->placeholderText());
    m_table->header()->hide();
    m_table->setFocusPolicy(Qt::NoFocus);
    resize(minimumWidth(), fontMetrics().height() * 30);
    connect(m_query, &QLineEdit::textChanged, this, &Palette::showMatches);
    connect(m_query, &QLineEdit::returnPressed, this, &Palette::runSelected);
    connect(m_table, &RowTable::clicked, this, &Palette::runSelected);
}

void Palette::add(const std::vector<Entry>& entries)
{
    m_entries.insert(m_entries.end(), entries.begin(), entries.end());
    showMatches();
}

void Palette::showMatches()
{
    constexpr std::size_t mostShown = 100;
    const QString query = m_query->text().trimmed();
    std::vector<Row> rows;
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        const Entry& entry = m_entries[index];
        if (Row row{QString::number(index), {{entry.title}, {entry.kind}, {entry.shortcut}}}; row.matches(query)) {
            rows.push_back(std::move(row));
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [&query](const Row& row) {
        const QString& title = row.cells.front().text;
        return std::pair(title.compare(query, Qt::CaseInsensitive) == 0, title.startsWith(query, Qt::CaseInsensitive));
    });
    rows.resize(std::min(rows.size(), mostShown));
    m_nothing->setVisible(rows.empty());
    m_table->setRows(rows);
    if (!rows.empty()) {
        m_table->select(rows.front().key);
    }
}

void Palette::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Down ? 1 : -1;
    if (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up) {
        QDialog::keyPressEvent(event);
    } else if (const QModelIndex next = m_table->model()->index(m_table->currentIndex().row() + step, 0);
               next.isValid()) {
        m_table->setCurrentIndex(next);
    }
}

void Palette::runSelected()
{
    if (!m_table->selectedKey().isEmpty()) {
        // Once it has closed, or what it opens would not get the keyboard.
        QMetaObject::invokeMethod(parent(), m_entries.at(m_table->selectedKey().toUInt()).run, Qt::QueuedConnection);
        accept();
    }
}

std::vector<Palette::Entry> paletteEntriesOf(const QWidget& bar)
{
    std::vector<Palette::Entry> entries;
    for (const QMenu* menu : bar.findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (action->isEnabled() && !action->isSeparator() && action->objectName() != "openPalette") {
                entries.push_back({action->text().remove('&'), menu->title().remove('&'),
                                   [action] { action->trigger(); },
                                   action->shortcut().toString(QKeySequence::NativeText)});
            }
        }
    }
    return entries;
}

} // namespace rockyard
