#pragma once

#include <QString>

#include <compare>
#include <cstdint>
#include <vector>

namespace rockyard {

/// Colours stay as the program named them until they are painted, so that a new theme reaches old lines.
struct CellStyle {
    /// A colour is 0 for the default, or one of these joined with an index or with 0xRRGGBB.
    static constexpr std::uint32_t indexed = 1U << 24;
    static constexpr std::uint32_t exact = 2U << 24;

    std::uint64_t ink : 26 = 0;
    std::uint64_t paper : 26 = 0;
    std::uint64_t underline : 2 = 0; ///< None, single, double or curly.
    bool bold : 1 = false;
    bool faint : 1 = false;
    bool italic : 1 = false;
    bool reverse : 1 = false;
    bool strike : 1 = false;
    bool concealed : 1 = false;

    bool operator==(const CellStyle&) const = default;
};

/// A character with up to two combining marks, as in xterm.
struct TerminalCell {
    static constexpr char32_t rightHalf = 0x1fffff;

    std::uint64_t code : 21 = 0; ///< 0 where nothing was written.
    std::uint64_t firstMark : 21 = 0;
    std::uint64_t secondMark : 21 = 0;
    std::uint64_t isWide : 1 = 0;
    CellStyle style;

    bool isBlank() const { return code == 0 || (code == ' ' && firstMark == 0); }
    int width() const { return isWide ? 2 : 1; }

    void addMark(char32_t mark)
    {
        if (firstMark == 0) {
            firstMark = mark;
        } else if (secondMark == 0) {
            secondMark = mark;
        }
    }

    void appendTo(QString& text) const
    {
        if (code < 0x10000 && firstMark == 0) {
            text += QChar(code == 0 ? u' ' : static_cast<char16_t>(code));
        } else if (code != rightHalf) {
            for (const std::uint64_t part : std::initializer_list<std::uint64_t>{code, firstMark, secondMark}) {
                text += part == 0 ? QStringView() : QChar::fromUcs4(static_cast<char32_t>(part));
            }
        }
    }
};

struct TerminalLine {
    std::vector<TerminalCell> cells; ///< May end before the right edge.
    bool wraps = false;              ///< Its text goes on in the next line.

    TerminalCell at(int column) const { return column < std::ssize(cells) ? cells[column] : TerminalCell(); }
};

/// A cell, or the boundary on its left. A line keeps its number while it scrolls.
struct GridPlace {
    qint64 line = 0;
    int column = 0;

    auto operator<=>(const GridPlace&) const = default;
};

/// From one boundary to another, in reading order.
struct GridSpan {
    GridPlace from;
    GridPlace to;

    bool isEmpty() const { return from == to; }
    bool operator==(const GridSpan&) const = default;
};

} // namespace rockyard
