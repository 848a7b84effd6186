#include "ui/recipes/HostChoice.h"

namespace rockyard {

HostChoice::HostChoice(const HostBoard& board) : m_board(board)
{
    // Measuring a thousand names would stall the window.
    m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_box->setMinimumContentsLength(20);
    setLayout(makeRow({m_box}));
    connect(m_box, &QComboBox::activated, this, &HostChoice::changed);
    connect(m_box, &QComboBox::activated, this, [this] { m_isChosen = true; });
    connect(&board, &HostBoard::inventoryRead, this, &HostChoice::refill);
    refill();
}

QString HostChoice::first() const
{
    const QStringList all = names();
    const auto ready = std::ranges::find_if(all, [this](const QString& name) {
        const HostBoard::Entry* entry = m_board.find(name);
        return entry && entry->isReady();
    });
    return ready == all.end() ? all.value(0) : *ready;
}

void HostChoice::suggest(const QString& name)
{
    if (const int index = m_box->findData(QStringList{name}); index >= 0 && !m_isChosen) {
        m_box->setCurrentIndex(index);
    }
}

void HostChoice::choose(const QStringList& names)
{
    m_isChosen = true;
    if (names.size() > 1) {
        m_selected = names;
        refill();
    }
    if (const int index = m_box->findData(names); index >= 0) {
        m_box->setCurrentIndex(index);
    }
}

void HostChoice::refill()
{
    QList<std::pair<QString, QStringList>> items;
    QMap<QString, QStringList> tagged;
    for (const HostBoard::Entry& entry : m_board.entries()) {
        items.append({entry.host.name, {entry.host.name}});
        for (const QString& tag : entry.host.tags) {
            tagged[tag.toLower()] << entry.host.name;
        }
    }
    m_selected.removeIf([this](const QString& name) { return !m_board.find(name); });
    if (m_selected.size() > 1) {
        items.append({tr("The %1 selected hosts").arg(m_selected.size()), m_selected});
    }
    for (const auto& [tag, names] : tagged.asKeyValueRange()) {
        if (names.size() > 1) {
            items.append({tr("All tagged %1").arg(tag), names});
        }
    }
    if (std::exchange(m_items, items) == items) {
        return;
    }
    const QString chosen = m_box->currentText();
    m_box->clear();
    for (const auto& [text, names] : items) {
        m_box->addItem(text, names);
    }
    m_box->setCurrentText(chosen);
    Q_EMIT changed();
}

} // namespace rockyard
