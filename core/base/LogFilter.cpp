#include "core/base/LogFilter.h"

#include <QRegularExpression>

namespace rockyard {
namespace {

constexpr auto isShownAsItIs = [](char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return (code >= 0x20 && code != 0x7f && code != 0xc2) || byte == '\n' || byte == '\r' || byte == '\t';
};

} // namespace

void LogFilter::feedText(char byte, QByteArray& kept)
{
    const auto code = static_cast<unsigned char>(byte);
    m_state = State::Text;
    if (byte == '\x1b') {
        m_state = State::Escape;
    } else if (code == 0xc2) {
        m_state = State::AfterC2;
    } else if (isShownAsItIs(byte)) {
        kept += byte;
    }
}

QByteArray LogFilter::feed(const QByteArray& bytes)
{
    constexpr qsizetype longestColour = 64;
    QByteArray kept;
    kept.reserve(bytes.size());
    for (const char* next = bytes.begin(); next != bytes.end();) {
        if (m_state == State::Text) {
            const char* special = std::find_if_not(next, bytes.end(), isShownAsItIs);
            kept.append(next, special - next);
            next = special;
            if (next == bytes.end()) {
                break;
            }
        }
        const char byte = *next++;
        const auto code = static_cast<unsigned char>(byte);
        // A line break ends any sequence, so that a stray escape can't hide the rest of a log.
        switch (byte == '\n' || byte == '\x1b' ? State::Text : m_state) {
        case State::Text:
            feedText(byte, kept);
            break;
        case State::AfterC2: // U+0080 to U+009F are controls too.
            if (code >= 0xa0 && code <= 0xbf) {
                kept.append('\xc2').append(byte);
            }
            m_state = State::Text;
            break;
        case State::Escape:
            m_sequence.clear();
            if (byte == '[') {
                m_state = State::Parameters;
            } else if (QByteArrayView("]PX^_").contains(byte)) {
                m_state = State::String;
            } else if (code < 0x20 || code > 0x2f) {
                m_state = State::Text;
            }
            break;
        case State::Parameters:
            if (code >= 0x20 && code < 0x40) {
                m_sequence = (m_sequence + byte).left(longestColour);
                break;
            }
            if (byte == 'm' && std::ranges::all_of(m_sequence, [](char c) { return c >= '0' && c <= ';'; })) {
                kept += "\x1b[" + m_sequence + 'm';
            }
            m_state = State::Text;
            break;
        case State::String:
            m_state = byte == '\a' ? State::Text : State::String;
            break;
        }
    }
    return kept;
}

QString plainText(const QByteArray& bytes)
{
    static const QRegularExpression colour(R"(\x1b\[[0-9:;]*m)");
    QStringList lines = QString::fromUtf8(LogFilter().feed(bytes)).remove(colour).split('\n');
    for (QString& line : lines) {
        if (line.contains('\r')) {
            line = line.section('\r', -1, -1, QString::SectionSkipEmpty);
        }
    }
    return lines.join('\n').trimmed();
}

} // namespace rockyard
