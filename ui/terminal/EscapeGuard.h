#pragma once

#include <QByteArray>

namespace rockyard {

/// Any control sequence makes libvterm bring the cursor back inside the screen. This one only turns off its blinking.
inline constexpr const char* confineCursor = "\x1b[?12l";

/// Stands between a host's output and libvterm, whose version 0.1 overruns a buffer on more than 16 parameters,
/// loops forever on a repeat with nothing to repeat, and restores a cursor to outside a screen that has shrunk.
/// It passes on only whole sequences, so that others can be fed between two calls.
class EscapeGuard {
public:
    QByteArray feed(const QByteArray& bytes);

private:
    QByteArray finishedSequence() const;

    QByteArray m_sequence;
    char m_lastLetter = 0;
};

} // namespace rockyard
