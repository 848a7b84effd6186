#pragma once

#include <QString>

namespace rockyard {

/// Keeps the text and the colours of a host's output, and drops every other control sequence.
/// A sequence may be split across calls.
class LogFilter {
public:
    QByteArray feed(const QByteArray& bytes);

private:
    enum class State { Text, Escape, Parameters, String, AfterC2 };
    void feedText(char byte, QByteArray& kept);

    State m_state = State::Text;
    QByteArray m_sequence;
};

/// A host's output without colours or control characters, and with progress lines at their last state.
QString plainText(const QByteArray& bytes);

} // namespace rockyard
