#include "ui/terminal/EscapeGuard.h"

#include <algorithm>

namespace rockyard {

constexpr qsizetype longestEscapeSequence = 100;

QByteArray EscapeGuard::feed(const QByteArray& bytes)
{
    QByteArray safe;
    safe.reserve(bytes.size());
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        const bool inControlSequence = m_sequence.startsWith("\x1b[");
        if (byte == '\x1b') {
            m_sequence = "\x1b";
        } else if (m_sequence.isEmpty() || code < 0x20 || code >= 0x7f) {
            // Controls act even inside a sequence. CAN, SUB and what is not ASCII break it off.
            if (code == 0x18 || code == 0x1a || code > 0x7f) {
                m_sequence.clear();
            }
            m_lastLetter = code >= 0x20 && code < 0x7f ? byte : '\0';
            safe += byte;
        } else if (byte == '[' && !inControlSequence) {
            m_sequence = "\x1b[";
        } else if (code < (inControlSequence ? 0x40 : 0x30)) {
            m_sequence = (m_sequence + byte).left(longestEscapeSequence);
        } else {
            m_sequence += byte;
            safe += finishedSequence();
            m_sequence.clear();
        }
    }
    return safe;
}

QByteArray EscapeGuard::finishedSequence() const
{
    constexpr qsizetype mostParameters = 16;
    if (m_sequence.size() > longestEscapeSequence || m_sequence.count(';') + m_sequence.count(':') >= mostParameters) {
        return {};
    }
    if (m_sequence.startsWith("\x1b[") && m_sequence.endsWith('b')) {
        const int times = std::clamp(m_sequence.mid(2).chopped(1).toInt(), 1, 1000);
        return {m_lastLetter == 0 ? 0 : times, m_lastLetter};
    }
    const bool restoresCursor = m_sequence.size() == 2 && m_sequence.endsWith('8');
    return restoresCursor ? m_sequence + confineCursor : m_sequence;
}

} // namespace rockyard
