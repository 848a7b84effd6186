#pragma once

#include "ui/terminal/TerminalCell.h"

#include <QGlyphRun>
#include <QHash>
#include <QPainter>

#include <array>
#include <span>

namespace rockyard {

inline constexpr int leastTerminalZoom = -4;
inline constexpr int mostTerminalZoom = 10;
/// The size of text at that many steps of zoom, where other text is 1.
double terminalScale(int zoom);

/// Draws characters on a grid of whole device pixels, whatever their own advance.
class TerminalFont {
public:
    TerminalFont(int zoom, qreal pixelRatio);

    qreal pixelRatio() const { return m_pixelRatio; }
    QSize cellSize() const { return m_cellSize; }
    /// Draws neighbours that share an ink and the style of the first, with its lines.
    void draw(QPainter& painter, QPoint corner, std::span<const TerminalCell> cells, const QColor& ink);

private:
    /// What needs shaping, or another font.
    struct Shaped {
        QList<QGlyphRun> runs;
        QPointF offset;
    };
    struct Face {
        QFont font;
        QRawFont raw;
        QHash<char32_t, quint32> glyphs;
        QHash<QString, Shaped> shaped;
    };

    Face& faceOf(CellStyle style);
    /// 0 unless the face has a glyph that fits the cell.
    quint32 glyphOf(Face& face, const TerminalCell& cell) const;
    const Shaped& shape(Face& face, const TerminalCell& cell) const;
    void drawLines(QPainter& painter, const QRect& area, CellStyle style, const QColor& ink) const;

    qreal m_pixelRatio;
    QFont m_font;
    QSize m_cellSize;
    int m_baseline = 0;
    std::array<Face, 4> m_faces;
};

} // namespace rockyard
