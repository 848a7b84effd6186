#include "ui/terminal/TerminalScreen.h"

#include <QGuiApplication>
#include <QPalette>
#include <QRegularExpression>

namespace rockyard {
namespace {

constexpr int mostScrollbackRows = 10'000;
constexpr int mostScreenRows = 2000;

VTerm* makeUtf8Terminal(TerminalSize size)
{
    // libvterm 0.3 never enlarges its table of rows unless its own screen is in use, and then writes past the end.
    VTerm* terminal = vterm_new(mostScreenRows, size.columns);
    vterm_obtain_state(terminal);
    vterm_set_size(terminal, size.rows, size.columns);
    vterm_set_utf8(terminal, 1);
    return terminal;
}

// Editors ask, to choose between their light and dark colours.
QByteArray colorReport(int number, QPalette::ColorRole role)
{
    const QString rgb = QGuiApplication::palette().color(role).name();
    return QString("\x1b]%1;rgb:%2%2/%3%3/%4%4\x1b\\")
        .arg(QString::number(number), rgb.mid(1, 2), rgb.mid(3, 2), rgb.mid(5, 2))
        .toLatin1();
}

} // namespace

TerminalScreen::TerminalScreen(QObject* parent)
    : QObject(parent), m_primary(mostScrollbackRows), m_terminal(makeUtf8Terminal(m_primary.size()), vterm_free),
      m_writer(state(), m_primary)
{
    const auto produceInput = [](const char* bytes, std::size_t count, void* self) {
        Q_EMIT static_cast<TerminalScreen*>(self)->inputProduced({bytes, static_cast<qsizetype>(count)});
    };
    vterm_output_set_callback(m_terminal.get(), produceInput, this);
    resetState(true);
}

void TerminalScreen::feed(const QByteArray& bytes)
{
    for (const EscapeGuard::Piece& piece : m_guard.feed(bytes)) {
        write(piece.bytes);
        carryOut(piece.then);
    }
    Q_EMIT changed();
}

void TerminalScreen::write(std::string_view bytes)
{
    vterm_input_write(m_terminal.get(), bytes.data(), bytes.size());
}

void TerminalScreen::carryOut(EscapeGuard::Request request)
{
    using enum EscapeGuard::Request;
    switch (request) {
    case None:
        break;
    case EnterAlternateScreen:
    case LeaveAlternateScreen:
        useAlternateScreen(request == EnterAlternateScreen);
        break;
    case ClearScrollback:
        m_writer.grid().setScrollback({});
        break;
    case SoftReset:
        vterm_state_reset(state(), 0);
        break;
    case FullReset:
        resetState(true);
        break;
    case ReportInk:
        Q_EMIT inputProduced(colorReport(10, QPalette::Text));
        break;
    case ReportPaper:
        Q_EMIT inputProduced(colorReport(11, QPalette::Base));
        break;
    }
}

// libvterm has one saved cursor for both screens, and wouldn't move it with text that is wrapped anew.
void TerminalScreen::useAlternateScreen(bool use)
{
    if (use == isOnAlternateScreen()) {
        return;
    }
    if (use) {
        m_primaryCursor = cursor();
        m_writer.setGrid(m_alternate);
        write("\x1b[2J");
    } else {
        m_writer.setGrid(m_primary);
        write("\x1b[m");
        moveCursor(m_primaryCursor);
    }
    Q_EMIT renumbered();
}

void TerminalScreen::resetState(bool clears)
{
    useAlternateScreen(false);
    vterm_state_reset(state(), clears ? 1 : 0);
    // The reset leaves out the mouse. Restoring a cursor that was never saved would hide it.
    write("\x1b[?1000l\x1b[?1006l\0337");
}

void TerminalScreen::resetModes()
{
    m_guard = {};
    resetState(false);
    Q_EMIT changed();
}

void TerminalScreen::endScrollRegion()
{
    write("\x1b[?6l\x1b[r\x1b[s");
}

void TerminalScreen::moveCursor(GridPlace place)
{
    write("\x1b[" + std::to_string(place.line - grid().topLine() + 1) + ';' + std::to_string(place.column + 1) + 'H');
}

qint64 TerminalScreen::resize(TerminalSize size, qint64 bookmark)
{
    size = {std::max(size.columns, 2), std::clamp(size.rows, 2, mostScreenRows)};
    if (size == this->size()) {
        return bookmark;
    }
    GridPlace place = cursor();
    if (m_writer.wrapIsPending()) {
        place.column = this->size().columns;
    }
    // As in xterm, resizing ends any scrolling region. libvterm 0.1 would go on writing to one that is now outside.
    endScrollRegion();
    GridPlace marked{bookmark, 0};
    m_primary.reflow(size, isOnAlternateScreen() ? m_primaryCursor : place, marked);
    m_alternate.crop(size);
    vterm_set_size(m_terminal.get(), size.rows, size.columns);
    moveCursor(place);
    Q_EMIT renumbered();
    Q_EMIT changed();
    return marked.line;
}

void TerminalScreen::replaceScrollback(const QByteArray& lines)
{
    TerminalScreen scratch;
    scratch.resize({size().columns, 2});
    scratch.feed(QByteArray(lines).replace('\n', "\r\n") + (lines.isEmpty() || lines.endsWith('\n') ? "" : "\r\n"));
    scratch.useAlternateScreen(false);
    const qint64 end = scratch.cursor().line;
    m_primary.setScrollback(std::move(scratch.m_primary).takeLinesBefore(end));
    Q_EMIT scrollbackReplaced();
    Q_EMIT changed();
}

void TerminalScreen::startFreshScreen()
{
    useAlternateScreen(false);
    endScrollRegion();
    const QRect screen(0, 0, size().columns, size().rows);
    m_primary.scroll(screen, m_primary.usedRows(), 0, {});
    m_primary.erase(screen, {});
    Q_EMIT changed();
}

void TerminalScreen::sendKey(VTermKey key, VTermModifier modifiers)
{
    vterm_keyboard_key(m_terminal.get(), key, modifiers);
}

void TerminalScreen::sendText(const QString& text, VTermModifier modifiers)
{
    Q_EMIT inputProduced(((modifiers & VTERM_MOD_ALT) != 0 ? "\x1b" : "") + text.toUtf8());
}

void TerminalScreen::paste(QString text)
{
    // Pasted control characters could end the bracket, and have the rest run as typed.
    static const QRegularExpression control(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f])");
    vterm_keyboard_start_paste(m_terminal.get());
    sendText(text.remove(control).replace("\r\n", "\r").replace('\n', '\r'), VTERM_MOD_NONE);
    vterm_keyboard_end_paste(m_terminal.get());
}

void TerminalScreen::sendMouseMove(QPoint cell, VTermModifier modifiers)
{
    vterm_mouse_move(m_terminal.get(), cell.y(), cell.x(), modifiers);
}

void TerminalScreen::sendMouseButton(int button, bool pressed, VTermModifier modifiers)
{
    // libvterm reports buttons unasked, but has to hear of a release all the same.
    const QSignalBlocker silence(modes().wantsMouse ? nullptr : this);
    vterm_mouse_button(m_terminal.get(), button, pressed, modifiers);
}

void TerminalScreen::sendFocus(bool hasFocus)
{
    (hasFocus ? vterm_state_focus_in : vterm_state_focus_out)(state());
}

GridPlace TerminalScreen::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(state(), &position);
    return {grid().topLine() + position.row, position.col};
}

} // namespace rockyard
