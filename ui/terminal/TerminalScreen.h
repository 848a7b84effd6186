#pragma once

#include "core/remote/Command.h"
#include "ui/terminal/EscapeGuard.h"

#include <QObject>
#include <QPoint>

#include <vterm.h>

#include <deque>
#include <memory>
#include <vector>

namespace rockyard {

/// libvterm's grid, with scrollback. Row 0 is the top of the screen, and negative rows have scrolled off it.
/// It ignores requests for the clipboard and the title.
class TerminalScreen : public QObject {
    Q_OBJECT
public:
    explicit TerminalScreen(QObject* parent = nullptr);

    void feed(const QByteArray& bytes);
    void resize(TerminalSize size);
    void sendKey(VTermKey key, VTermModifier modifiers);
    void sendText(const QString& text, VTermModifier modifiers);
    void paste(QString text);

    TerminalSize size() const { return m_size; }
    int scrollbackRows() const { return static_cast<int>(m_scrollback.size()); }
    QPoint cursor() const;
    bool cursorIsVisible() const { return m_cursorVisible; }
    VTermScreenCell cell(int row, int column) const;
    /// From one cell boundary to another, in reading order, without blanks at the ends of lines.
    QString text(QPoint from, QPoint to) const;
    QString allText() const { return text({0, -scrollbackRows()}, {m_size.columns, m_size.rows - 1}); }

    /// Empty for the right half of a wide character.
    static QString charactersOf(const VTermScreenCell& cell);

Q_SIGNALS:
    void changed();
    void inputProduced(const QByteArray& bytes);

private:
    void write(const QByteArray& bytes);
    VTermScreenCell blankCell() const;
    void pushLine(int columns, const VTermScreenCell* cells);
    bool popLine(int columns, VTermScreenCell* cells);

    EscapeGuard m_guard;
    TerminalSize m_size;
    std::unique_ptr<VTerm, void (*)(VTerm*)> m_terminal;
    VTermScreen* m_screen;
    VTermScreenCallbacks m_callbacks{};
    std::deque<std::vector<VTermScreenCell>> m_scrollback;
    bool m_cursorVisible = true;
};

} // namespace rockyard
