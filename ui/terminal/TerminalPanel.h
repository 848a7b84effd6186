#pragma once

#include "ui/terminal/TerminalView.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

/// A terminal with its search bar. The bar floats, since taking rows away would make the program draw anew.
class TerminalPanel : public QWidget {
    Q_OBJECT
public:
    TerminalPanel();
    TerminalView& view() { return *m_view; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { placeBar(); }
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void openSearch();
    void closeSearch();
    void restartSearch();
    void updateSearch();
    void step(bool backwards);
    void showCurrentHit();
    void showStatus();
    void placeBar();

    TerminalView* m_view = new TerminalView;
    QWidget* m_bar;
    QLineEdit* m_query = makeLineEdit("terminalQuery", tr("Search the terminal"), tr("Search the terminal"));
    QLabel* m_status = named("terminalMatches", makeLabel({}, TextStyle::Muted));
    QPushButton* m_matchCase;
    QTimer* m_updatePause = new QTimer(this);
    bool m_isStale = false; ///< The lines were replaced or renumbered since the last search.
};

} // namespace rockyard
