#pragma once

#include <QByteArray>

#include <string>
#include <string_view>
#include <vector>

namespace rockyard {

/// Stands between a host's output and libvterm, whose version 0.1 overruns buffers on more than 16 parameters and on
/// broken UTF-8, loops forever on a repeat with nothing to repeat, and restores a cursor to outside a screen that has
/// shrunk. It also rewords what libvterm misreads, and drops strings such as titles and clipboard requests.
/// It passes on only whole sequences and characters, so that others can be fed between two pieces.
class EscapeGuard {
public:
    /// What libvterm lacks, or does differently from xterm.
    enum class Request {
        None,
        EnterAlternateScreen,
        LeaveAlternateScreen,
        ClearScrollback,
        SoftReset,
        FullReset,
        ReportInk,
        ReportPaper,
    };
    /// A few kilobytes at most, because libvterm decodes each into a buffer on the stack.
    struct Piece {
        std::string bytes;
        Request then = Request::None;
    };
    /// libvterm has no faint or concealed text, so these of its alternative fonts stand for them.
    enum Font { FaintFont = 1, ConcealedFont = 2 };
    /// libvterm takes emoji since Unicode 10 for narrow, so they travel as unassigned characters that it takes for
    /// wide.
    static char32_t undisguised(char32_t code) { return code >> 12 == 0x3f ? code - emojiDisguise : code; }

    std::vector<Piece> feed(const QByteArray& bytes);

private:
    enum class State { Text, Character, Escape, ControlSequence, String };
    static constexpr char32_t emojiDisguise = 0x20000;

    void take(char byte);
    void takeText(char byte);
    void continueCharacter(char byte);
    void finishEscape(char command);
    void finishControlSequence(char command);
    void finishString();
    void setPrivateModes(std::string_view parameters, char command);
    void setRendition(std::string_view parameters);
    void pass(std::string_view parameters, char command);
    void endPiece(Request request);

    std::vector<Piece> m_pieces;
    std::string m_safe;
    State m_state = State::Text;
    std::string m_pending; ///< Of the unfinished character, or of the sequence without its introducer.
    char m_lastLetter = 0;
    int m_marksInARow = 0;
    bool m_hasSideMargins = false;
};

} // namespace rockyard
