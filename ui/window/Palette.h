#pragma once

#include "ui/widgets/Controls.h"
#include "ui/widgets/RowTable.h"

#include <QDialog>

namespace rockyard {

/// Finds a host, a recipe or an action by a few letters of its name.
class Palette : public QDialog {
    Q_OBJECT
public:
    struct Entry {
        QString title;
        QString kind;
        std::function<void()> run;
        QString shortcut;
    };

    explicit Palette(QWidget* window);
    void add(const std::vector<Entry>& entries);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showMatches();
    void runSelected();

    std::vector<Entry> m_entries;
    QLineEdit* m_query = makeLineEdit("paletteQuery", tr("A host, a recipe or an action"));
    RowTable* m_table = new RowTable("paletteEntries", tr("Matches"), {tr("Name"), tr("Kind"), tr("Keys")});
    QLabel* m_nothing = makeLabel(tr("Nothing has that name."), TextStyle::Muted);
};

/// Every action of the menus under `bar` that can be used now.
std::vector<Palette::Entry> paletteEntriesOf(const QWidget& bar);

} // namespace rockyard
