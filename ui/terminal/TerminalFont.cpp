#include "ui/terminal/TerminalFont.h"

#include "ui/terminal/BoxGlyphs.h"
#include "ui/widgets/Theme.h"

#include <QTextLayout>
#include <QtMath>

namespace rockyard {

double terminalScale(int zoom)
{
    return std::pow(1.12, zoom);
}

TerminalFont::TerminalFont(int zoom, qreal pixelRatio) : m_pixelRatio(pixelRatio), m_font(monospaceFont())
{
    m_font.setPixelSize(std::max(qRound(QFontInfo(m_font).pixelSize() * terminalScale(zoom) * pixelRatio), 4));
    const QFontMetricsF metrics(m_font);
    m_cellSize = QSize(qRound(metrics.horizontalAdvance('M')), qCeil(metrics.height() * 1.06)).expandedTo({1, 1});
    m_baseline = qRound(metrics.ascent() + (m_cellSize.height() - metrics.height()) / 2);
}

TerminalFont::Face& TerminalFont::faceOf(CellStyle style)
{
    Face& face = m_faces.at((style.bold ? 1 : 0) + (style.italic ? 2 : 0));
    if (!face.raw.isValid()) {
        face.font = m_font;
        face.font.setBold(style.bold);
        face.font.setItalic(style.italic);
        face.raw = QRawFont::fromFont(face.font);
    }
    return face;
}

quint32 TerminalFont::glyphOf(Face& face, const TerminalCell& cell) const
{
    if (cell.isWide || cell.firstMark != 0) {
        return 0;
    }
    const char32_t code = cell.code;
    auto known = face.glyphs.constFind(code);
    if (known == face.glyphs.cend()) {
        const QList<quint32> glyphs = face.raw.glyphIndexesForString(QString::fromUcs4(&code, 1));
        const bool fits = face.raw.advancesForGlyphIndexes(glyphs).value(0).x() < m_cellSize.width() + 2;
        known = face.glyphs.insert(code, fits ? glyphs.value(0) : 0);
    }
    return *known;
}

const TerminalFont::Shaped& TerminalFont::shape(Face& face, const TerminalCell& cell) const
{
    QString text;
    cell.appendTo(text);
    if (const auto known = face.shaped.constFind(text); known != face.shaped.cend()) {
        return *known;
    }
    if (face.shaped.size() > 10'000) {
        face.shaped.clear();
    }
    const int room = m_cellSize.width() * cell.width();
    QFont font = face.font;
    for (bool isShrunk = false;; isShrunk = true) {
        QTextLayout layout(text, font);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        const qreal width = line.horizontalAdvance();
        if (isShrunk || width <= room * 1.25) {
            const QList<QGlyphRun> runs = layout.glyphRuns();
            return *face.shaped.insert(text, {runs, QPointF(qRound((room - width) / 2), m_baseline - line.ascent())});
        }
        font.setPixelSize(std::max(qFloor(font.pixelSize() * room * 1.25 / width), 1));
    }
}

void TerminalFont::draw(QPainter& painter, QPoint corner, std::span<const TerminalCell> cells, const QColor& ink)
{
    Face& face = faceOf(cells.front().style);
    painter.setPen(ink);
    QList<quint32> glyphs;
    QList<QPointF> positions;
    QRect area(corner, m_cellSize);
    for (const TerminalCell& cell : cells) {
        if (isBoxGlyph(cell.code)) {
            paintBoxGlyph(painter, cell.code, area, ink);
        } else if (!cell.isBlank() && cell.code != TerminalCell::rightHalf) {
            if (const quint32 glyph = glyphOf(face, cell); glyph != 0) {
                glyphs << glyph;
                positions << QPointF(area.left(), area.top() + m_baseline);
            } else {
                const Shaped& shaped = shape(face, cell);
                for (const QGlyphRun& run : shaped.runs) {
                    painter.drawGlyphRun(area.topLeft() + shaped.offset, run);
                }
            }
        }
        area.translate(m_cellSize.width(), 0);
    }
    if (!glyphs.isEmpty()) {
        QGlyphRun run;
        run.setRawFont(face.raw);
        run.setGlyphIndexes(glyphs);
        run.setPositions(positions);
        painter.drawGlyphRun({}, run);
    }
    drawLines(painter, {corner, area.bottomLeft() - QPoint(1, 0)}, cells.front().style, ink);
}

void TerminalFont::drawLines(QPainter& painter, const QRect& area, CellStyle style, const QColor& ink) const
{
    const int stroke = std::max(m_font.pixelSize() / 12, 1);
    const int low = std::min(m_baseline + stroke, area.height() - stroke * (style.underline > 1 ? 3 : 1));
    const auto drawLine = [&](int y) { painter.fillRect(area.left(), area.top() + y, area.width(), stroke, ink); };
    if (style.strike) {
        drawLine(m_baseline - m_font.pixelSize() / 3);
    }
    if (style.underline == 3) {
        constexpr std::array wave{0, 0, 1, 2, 2, 1};
        for (int x = area.left(); x <= area.right(); ++x) {
            painter.fillRect(x, area.top() + low + wave.at(x / stroke % wave.size()) * stroke, 1, stroke, ink);
        }
    } else {
        for (int line = 0; line < static_cast<int>(style.underline); ++line) {
            drawLine(low + 2 * stroke * line);
        }
    }
}

} // namespace rockyard
