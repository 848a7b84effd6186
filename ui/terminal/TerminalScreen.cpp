#include "ui/terminal/TerminalScreen.h"

#include <QRegularExpression>

namespace rockyard {

constexpr std::size_t mostScrollbackRows = 10'000;

TerminalScreen::TerminalScreen(QObject* parent)
    : QObject(parent), m_terminal(vterm_new(m_size.rows, m_size.columns), vterm_free),
      m_screen(vterm_obtain_screen(m_terminal.get()))
{
    m_callbacks.settermprop = [](VTermProp property, VTermValue* value, void* self) {
        if (property == VTERM_PROP_CURSORVISIBLE) {
            static_cast<TerminalScreen*>(self)->m_cursorVisible = value->boolean != 0;
        }
        return 1;
    };
    m_callbacks.sb_pushline = [](int columns, const VTermScreenCell* cells, void* self) {
        static_cast<TerminalScreen*>(self)->pushLine(columns, cells);
        return 1;
    };
    m_callbacks.sb_popline = [](int columns, VTermScreenCell* cells, void* self) {
        return static_cast<TerminalScreen*>(self)->popLine(columns, cells) ? 1 : 0;
    };
    const auto produceInput = [](const char* bytes, std::size_t count, void* self) {
        Q_EMIT static_cast<TerminalScreen*>(self)->inputProduced({bytes, static_cast<qsizetype>(count)});
    };
    vterm_set_utf8(m_terminal.get(), 1);
    vterm_output_set_callback(m_terminal.get(), produceInput, this);
    vterm_screen_set_callbacks(m_screen, &m_callbacks, this);
    vterm_screen_enable_altscreen(m_screen, 1);
    vterm_screen_reset(m_screen, 1);
}

void TerminalScreen::feed(const QByteArray& bytes)
{
    write(m_guard.feed(bytes));
    Q_EMIT changed();
}

void TerminalScreen::write(const QByteArray& bytes)
{
    // libvterm decodes each call's text into a buffer on the stack.
    constexpr qsizetype slice = 4096;
    for (qsizetype start = 0; start < bytes.size(); start += slice) {
        vterm_input_write(m_terminal.get(), bytes.constData() + start, std::min(slice, bytes.size() - start));
    }
}

void TerminalScreen::resize(TerminalSize size)
{
    // As in xterm, resizing ends any scrolling region. libvterm 0.1 would go on writing to one that is now outside.
    // CAN comes first, in case a title is only half received.
    const QPoint place = cursor();
    write(QString("\x18\x1b[r\x1b[s\x1b[%1;%2H").arg(place.y() + 1).arg(place.x() + 1).toLatin1());
    m_size = size;
    vterm_set_size(m_terminal.get(), size.rows, size.columns);
    write(confineCursor);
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

QPoint TerminalScreen::cursor() const
{
    VTermPos position{};
    vterm_state_get_cursorpos(vterm_obtain_state(m_terminal.get()), &position);
    return {position.col, position.row};
}

VTermScreenCell TerminalScreen::blankCell() const
{
    VTermScreenCell blank{};
    blank.width = 1;
    vterm_state_get_default_colors(vterm_obtain_state(m_terminal.get()), &blank.fg, &blank.bg);
    return blank;
}

VTermScreenCell TerminalScreen::cell(int row, int column) const
{
    VTermScreenCell found = blankCell();
    if (row >= 0) {
        vterm_screen_get_cell(m_screen, {row, column}, &found);
    } else if (-row <= scrollbackRows()) {
        const std::vector<VTermScreenCell>& line = m_scrollback[scrollbackRows() + row];
        found = column < std::ssize(line) ? line[column] : found;
    }
    return found;
}

QString TerminalScreen::charactersOf(const VTermScreenCell& cell)
{
    if (cell.chars[0] == static_cast<std::uint32_t>(-1)) {
        return {};
    }
    std::u32string characters;
    for (int index = 0; index < VTERM_MAX_CHARS_PER_CELL && cell.chars[index] != 0; ++index) {
        characters += static_cast<char32_t>(cell.chars[index]);
    }
    return characters.empty() ? " " : QString::fromStdU32String(characters);
}

QString TerminalScreen::text(QPoint from, QPoint to) const
{
    QStringList lines;
    for (int row = from.y(); row <= to.y(); ++row) {
        QString line;
        for (int column = row == from.y() ? from.x() : 0; column < (row == to.y() ? to.x() : m_size.columns);
             ++column) {
            line += charactersOf(cell(row, column));
        }
        while (line.endsWith(' ')) {
            line.chop(1);
        }
        lines << line;
    }
    return lines.join('\n');
}

void TerminalScreen::pushLine(int columns, const VTermScreenCell* cells)
{
    while (columns > 0 && cells[columns - 1].chars[0] == 0 && VTERM_COLOR_IS_DEFAULT_BG(&cells[columns - 1].bg)) {
        --columns;
    }
    m_scrollback.emplace_back(cells, cells + columns);
    if (m_scrollback.size() > mostScrollbackRows) {
        m_scrollback.pop_front();
    }
}

bool TerminalScreen::popLine(int columns, VTermScreenCell* cells)
{
    if (m_scrollback.empty()) {
        return false;
    }
    for (int column = 0; column < columns; ++column) {
        cells[column] = cell(-1, column);
    }
    m_scrollback.pop_back();
    return true;
}

} // namespace rockyard
