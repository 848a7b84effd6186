#include "ui/terminal/EscapeGuard.h"

#include <QString>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace rockyard {
namespace {

constexpr std::size_t longestEscapeSequence = 100;
constexpr std::ptrdiff_t pieceSize = 4096;
constexpr std::string_view replacementCharacter = "\xef\xbf\xbd";
// Any control sequence makes libvterm bring the cursor back inside the screen. This one only turns off its blinking.
constexpr std::string_view restoreCursor = "\0338\x1b[?12l";

bool isPlainByte(char byte)
{
    return byte >= 0x20 && byte < 0x7f;
}

std::string_view takeParameter(std::string_view& parameters, char separator = ';')
{
    const std::string_view first = parameters.substr(0, parameters.find(separator));
    parameters.remove_prefix(std::min(first.size() + 1, parameters.size()));
    return first;
}

int parameterValue(std::string_view parameter)
{
    int value = 0;
    std::from_chars(parameter.begin(), parameter.end(), value);
    return value;
}

// Takes "5;index" or "2;red;green;blue", and gives it with semicolons. Empty if it is neither.
std::string takeColorParameters(std::string_view& parameters, char separator)
{
    std::string color(takeParameter(parameters, separator));
    if (color != "2" && color != "5") {
        return {};
    }
    if (separator == ':' && std::ranges::count(parameters, ':') > 2) {
        takeParameter(parameters, separator); // The colour space.
    }
    for (int left = color == "2" ? 3 : 1; left > 0; --left) {
        color += ';';
        color += std::to_string(std::clamp(parameterValue(takeParameter(parameters, separator)), 0, 255));
    }
    return color;
}

bool isRecentEmoji(char32_t code)
{
    const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
    return within(0x1f6d5, 0x1f6df) || within(0x1f6f7, 0x1f6fc) || within(0x1f7e0, 0x1f7f0) ||
           within(0x1f90c, 0x1f9ff) || within(0x1fa70, 0x1faff);
}

bool overwhelmsLibvterm(std::string_view parameters)
{
    int separators = 0;
    int digits = 0;
    for (const char byte : parameters) {
        separators += byte == ';' || byte == ':' ? 1 : 0;
        digits = byte >= '0' && byte <= '9' ? digits + 1 : 0;
        if (separators >= 16 || digits > 8) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<EscapeGuard::Piece> EscapeGuard::feed(const QByteArray& bytes)
{
    for (const char* next = bytes.begin(); next != bytes.end();) {
        if (m_state == State::Text && isPlainByte(*next)) {
            const char* end = std::find_if(next, next + std::min(pieceSize, bytes.end() - next),
                                           [](char byte) { return !isPlainByte(byte); });
            m_safe.append(next, end - next);
            m_lastLetter = m_safe.back();
            m_marksInARow = 0;
            next = end;
        } else {
            take(*next++);
        }
        if (std::ssize(m_safe) >= pieceSize) {
            endPiece(Request::None);
        }
    }
    endPiece(Request::None);
    return std::exchange(m_pieces, {});
}

void EscapeGuard::endPiece(Request request)
{
    m_pieces.push_back({m_safe, request});
    m_safe.clear();
}

void EscapeGuard::take(char byte)
{
    const auto code = static_cast<unsigned char>(byte);
    if (m_state == State::Character) {
        if ((code & 0xc0) == 0x80) {
            continueCharacter(byte);
            return;
        }
        m_safe += replacementCharacter;
        m_state = State::Text;
    }
    if (m_state == State::String && (byte == '\a' || byte == '\x1b')) {
        finishString();
    }
    if (byte == '\x1b') {
        m_state = State::Escape;
        m_pending.clear();
    } else if (code == 0x18 || code == 0x1a) {
        m_state = State::Text;
    } else if (m_state != State::String && (m_state == State::Text || !isPlainByte(byte))) {
        // Controls act even inside a sequence. What is not ASCII breaks it off.
        takeText(byte);
    } else if (m_state == State::Escape && code >= 0x30) {
        finishEscape(byte);
    } else if (m_state == State::ControlSequence && code >= 0x40) {
        finishControlSequence(byte);
    } else if (m_pending.size() < longestEscapeSequence) {
        m_pending += byte;
    }
}

void EscapeGuard::takeText(char byte)
{
    const auto code = static_cast<unsigned char>(byte);
    m_lastLetter = isPlainByte(byte) ? byte : '\0';
    if (code < 0x80) {
        m_safe += byte;
    } else if (code >= 0xc2 && code <= 0xf4) {
        m_state = State::Character;
        m_pending = byte;
    } else {
        m_state = State::Text;
        m_safe += replacementCharacter;
    }
}

void EscapeGuard::continueCharacter(char byte)
{
    m_pending += byte;
    const auto lead = static_cast<unsigned char>(m_pending.front());
    const int length = std::countl_one(lead);
    if (std::ssize(m_pending) < length) {
        return;
    }
    m_state = State::Text;
    char32_t code = lead & (0x7f >> length);
    for (int index = 1; index < length; ++index) {
        code = code << 6 | (m_pending[index] & 0x3f);
    }
    // libvterm gives these controls a width of -1, and would pile up marks without end.
    const QChar::Category category = QChar::category(code);
    const bool isMark =
        category == QChar::Mark_NonSpacing || category == QChar::Mark_Enclosing || category == QChar::Other_Format;
    m_marksInARow = isMark ? std::min(m_marksInARow + 1, 100) : 0;
    if (code > QChar::LastValidCodePoint) {
        m_safe += replacementCharacter;
    } else if (isRecentEmoji(code)) {
        code += emojiDisguise;
        m_safe += QString::fromUcs4(&code, 1).toStdString();
    } else if (category != QChar::Other_Control && m_marksInARow <= 8) {
        m_safe += m_pending;
    }
}

void EscapeGuard::finishEscape(char command)
{
    m_state = State::Text;
    const bool startsString = std::string_view("]PX^_").find(command) != std::string_view::npos;
    if (!m_pending.empty()) {
        if (m_pending.size() == 1 && !startsString && command != '[') {
            m_safe += {'\x1b', m_pending.front(), command};
        }
    } else if (command == '[') {
        m_state = State::ControlSequence;
    } else if (startsString) {
        m_state = State::String;
        m_pending = command;
    } else if (command == 'c') {
        m_hasSideMargins = false;
        endPiece(Request::FullReset);
    } else if (command == '8') {
        m_safe += restoreCursor;
    } else {
        m_safe += {'\x1b', command};
    }
}

void EscapeGuard::finishString()
{
    m_state = State::Text;
    if (m_pending == "]10;?" || m_pending == "]11;?") {
        endPiece(m_pending == "]10;?" ? Request::ReportInk : Request::ReportPaper);
    }
}

void EscapeGuard::finishControlSequence(char command)
{
    m_state = State::Text;
    const std::string_view parameters = m_pending;
    if (parameters.size() >= longestEscapeSequence) {
        return;
    }
    if (command == 'm' && std::ranges::all_of(parameters, [](char byte) { return byte >= '0' && byte <= ';'; })) {
        setRendition(parameters);
    } else if ((command == 'h' || command == 'l') && parameters.starts_with('?')) {
        setPrivateModes(parameters.substr(1), command);
    } else if (command == 'b') {
        m_safe.append(m_lastLetter == 0 ? 0 : std::clamp(parameterValue(parameters), 1, 1000), m_lastLetter);
    } else if (command == 'J' && parameters == "3") {
        endPiece(Request::ClearScrollback);
    } else if (command == 'p' && parameters == "!") {
        m_hasSideMargins = false;
        endPiece(Request::SoftReset);
    } else if (command == 's' && parameters.empty() && !m_hasSideMargins) {
        m_safe += "\0337";
    } else if (command == 'u' && parameters.empty()) {
        m_safe += restoreCursor;
    } else {
        pass(parameters, command);
    }
}

// libvterm looks only at the first of several, and ncurses asks for the mouse with two.
void EscapeGuard::setPrivateModes(std::string_view parameters, char command)
{
    while (!parameters.empty()) {
        const int mode = parameterValue(takeParameter(parameters));
        if (mode == 47 || mode == 1047 || mode == 1049) {
            endPiece(command == 'h' ? Request::EnterAlternateScreen : Request::LeaveAlternateScreen);
        } else {
            m_hasSideMargins = mode == 69 ? command == 'h' : m_hasSideMargins;
            pass('?' + std::to_string(mode), command);
        }
    }
}

void EscapeGuard::setRendition(std::string_view parameters)
{
    if (parameters.empty()) {
        pass({}, 'm');
    }
    while (!parameters.empty()) {
        const std::string_view parameter = takeParameter(parameters);
        const int value = parameterValue(parameter);
        if (value == 38 || value == 48 || value == 58) {
            std::string_view inner = parameter;
            takeParameter(inner, ':');
            const std::string color =
                inner.empty() ? takeColorParameters(parameters, ';') : takeColorParameters(inner, ':');
            if (value != 58 && !color.empty()) {
                pass((value == 38 ? "38;" : "48;") + color, 'm');
            }
        } else if (value == 2 || value == 8) {
            pass(std::to_string(10 + (value == 2 ? FaintFont : ConcealedFont)), 'm');
        } else if (value == 22 || value == 28) {
            pass(value == 22 ? "22;10" : "10", 'm');
        } else if (value < 10 || value > 19) {
            pass(parameter, 'm');
        }
    }
}

void EscapeGuard::pass(std::string_view parameters, char command)
{
    if (!overwhelmsLibvterm(parameters)) {
        m_safe += "\x1b[";
        m_safe += parameters;
        m_safe += command;
    }
}

} // namespace rockyard
