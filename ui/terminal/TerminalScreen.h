#pragma once

#include "ui/terminal/EscapeGuard.h"
#include "ui/terminal/GridWriter.h"

#include <QObject>

#include <memory>

namespace rockyard {

/// A terminal without a window: a program's output goes in, and lines and the user's input come out.
/// It ignores requests for the clipboard and the title.
class TerminalScreen : public QObject {
    Q_OBJECT
public:
    explicit TerminalScreen(QObject* parent = nullptr);

    void feed(const QByteArray& bytes);
    /// Returns the number that the line `bookmark` has once the text is wrapped anew.
    qint64 resize(TerminalSize size, qint64 bookmark = 0);
    /// Takes lines that end in \n and may hold colours. The screen stays as it is.
    void replaceScrollback(const QByteArray& lines);
    /// Undoes what a program that was cut off had set. The text and the cursor's place stay.
    void resetModes();
    /// Scrolls the text off the screen, and puts the cursor at the top.
    void startFreshScreen();

    void sendKey(VTermKey key, VTermModifier modifiers);
    void sendText(const QString& text, VTermModifier modifiers);
    void paste(QString text);
    /// These three send nothing unless the program has asked for it. Buttons 4 and 5 are the wheel.
    void sendMouseMove(QPoint cell, VTermModifier modifiers);
    void sendMouseButton(int button, bool pressed, VTermModifier modifiers);
    void sendFocus(bool hasFocus);

    /// The one that shows now.
    const TerminalGrid& grid() const { return m_writer.grid(); }
    bool isOnAlternateScreen() const { return &grid() == &m_alternate; }
    const TerminalModes& modes() const { return m_writer.modes(); }
    TerminalSize size() const { return grid().size(); }
    GridPlace cursor() const;

Q_SIGNALS:
    void changed();
    /// The lines' numbers no longer mean what they did. Like the next, it comes before `changed`.
    void renumbered();
    void scrollbackReplaced();
    void inputProduced(const QByteArray& bytes);

private:
    VTermState* state() const { return vterm_obtain_state(m_terminal.get()); }
    void write(std::string_view bytes);
    void carryOut(EscapeGuard::Request request);
    void useAlternateScreen(bool use);
    void resetState(bool clears);
    void endScrollRegion();
    void moveCursor(GridPlace place);

    EscapeGuard m_guard;
    TerminalGrid m_primary;
    TerminalGrid m_alternate{0};
    GridPlace m_primaryCursor; ///< While the alternate screen shows.
    std::unique_ptr<VTerm, void (*)(VTerm*)> m_terminal;
    GridWriter m_writer;
};

} // namespace rockyard
