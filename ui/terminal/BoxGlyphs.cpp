#include "ui/terminal/BoxGlyphs.h"

#include <QPainterPath>

#include <array>
#include <string_view>

namespace rockyard {
namespace {

constexpr char32_t rightArrowGlyph = 0xe0b0;
constexpr char32_t leftArrowGlyph = 0xe0b2;

// For U+2500 to U+257F, the left, right, upper and lower arm: none, light, heavy or double.
constexpr std::string_view boxArms = "1100 2200 0011 0022 1100 2200 0011 0022 1100 2200 0011 0022 0101 0201 0102 0202 "
                                     "1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112 "
                                     "0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 "
                                     "1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211 "
                                     "1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 1100 2200 0011 0022 "
                                     "3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133 "
                                     "0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0101 1001 1010 "
                                     "0110 0000 0000 0000 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021 ";

int lightStrokeOf(const QRect& cell)
{
    return std::max(1, (cell.width() + 3) / 9);
}

// A stroke of that thickness through the middle, across and down.
QRect middleSquare(const QRect& cell, int width, int height)
{
    const int light = lightStrokeOf(cell);
    return {cell.left() + (cell.width() - light) / 2 - (width - light + 1) / 2,
            cell.top() + (cell.height() - light) / 2 - (height - light + 1) / 2, width, height};
}

// It reaches over the middle, to the far side of a crossing stroke.
QRect armArea(const QRect& cell, int arm, int thickness, int crossing)
{
    QRect area = arm < 2 ? middleSquare(cell, crossing, thickness) : middleSquare(cell, thickness, crossing);
    area.setCoords(arm == 0 ? cell.left() : area.left(), arm == 2 ? cell.top() : area.top(),
                   arm == 1 ? cell.right() : area.right(), arm == 3 ? cell.bottom() : area.bottom());
    return area;
}

void paintArms(QPainter& painter, std::string_view arms, const QRect& cell, const QColor& ink)
{
    const int light = lightStrokeOf(cell);
    const auto thickness = [&](int arm) { return (arms[arm] - '0') * light; };
    QRegion doubled;
    QRegion gaps;
    for (int arm = 0; arm < 4; ++arm) {
        const int across = arm < 2 ? 2 : 0;
        const int crossing = std::max({thickness(across), thickness(across + 1), light});
        if (arms[arm] == '3') {
            doubled += armArea(cell, arm, thickness(arm), crossing);
            gaps += armArea(cell, arm, light, light);
        } else if (arms[arm] != '0') {
            painter.fillRect(armArea(cell, arm, thickness(arm), crossing), ink);
        }
    }
    for (const QRect& part : doubled - gaps) {
        painter.fillRect(part, ink);
    }
}

void paintDashes(QPainter& painter, std::string_view arms, int count, const QRect& cell, const QColor& ink)
{
    const int thickness = (std::max(arms[0], arms[2]) - '0') * lightStrokeOf(cell);
    const QRect middle = middleSquare(cell, thickness, thickness);
    const int length = arms[0] == '0' ? cell.height() : cell.width();
    for (int dash = 0; dash < count; ++dash) {
        const int start = length * dash / count;
        const int size = std::max(length * (dash + 1) / count - start - lightStrokeOf(cell), 1);
        painter.fillRect(arms[0] == '0' ? QRect(middle.left(), cell.top() + start, thickness, size)
                                        : QRect(cell.left() + start, middle.top(), size, thickness),
                         ink);
    }
}

QPainterPath roundCorner(std::string_view arms, const QRectF& cell, QPointF middle)
{
    const QPointF side(arms[0] == '0' ? cell.right() : cell.left(), middle.y());
    const QPointF end(middle.x(), arms[2] == '0' ? cell.bottom() : cell.top());
    QPainterPath path(side);
    path.quadTo(middle, middle + QPointF(0, std::copysign(cell.width() / 2, end.y() - middle.y())));
    path.lineTo(end);
    return path;
}

void paintSmoothGlyph(QPainter& painter, char32_t code, const QRect& cell, const QColor& ink)
{
    const QRectF area(cell);
    const int light = lightStrokeOf(cell);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, light, Qt::SolidLine, Qt::FlatCap));
    if (code >= rightArrowGlyph) {
        const auto [base, tip] =
            code == rightArrowGlyph ? std::pair(area.left(), area.right()) : std::pair(area.right(), area.left());
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink);
        painter.drawPolygon(QPolygonF({{base, area.top()}, {tip, area.center().y()}, {base, area.bottom()}}));
    } else if (code <= U'╰') {
        const QPointF middle = QRectF(middleSquare(cell, light, light)).center();
        painter.drawPath(roundCorner(boxArms.substr((code - U'─') * 5UL, 4), area, middle));
    } else {
        if (code != U'╲') {
            painter.drawLine(area.bottomLeft(), area.topRight());
        }
        if (code != U'╱') {
            painter.drawLine(area.topLeft(), area.bottomRight());
        }
    }
    painter.restore();
}

void paintBlock(QPainter& painter, char32_t code, const QRect& cell, QColor ink)
{
    const auto fillEighths = [&](int left, int top, int right, int bottom) {
        const auto corner = [&cell](int x, int y) {
            return cell.topLeft() + QPoint((cell.width() * x + 4) / 8, (cell.height() * y + 4) / 8);
        };
        painter.fillRect(QRect(corner(left, top), corner(right, bottom) - QPoint(1, 1)), ink);
    };
    const int index = static_cast<int>(code - U'▀');
    if (code == U'▀' || code == U'▔') {
        fillEighths(0, 0, 8, code == U'▀' ? 4 : 1);
    } else if (code <= U'█') {
        fillEighths(0, 8 - index, 8, 8);
    } else if (code <= U'▏') {
        fillEighths(0, 0, 16 - index, 8);
    } else if (code == U'▐' || code == U'▕') {
        fillEighths(code == U'▐' ? 4 : 7, 0, 8, 8);
    } else if (code <= U'▓') {
        ink.setAlpha((index - 16) * 64);
        fillEighths(0, 0, 8, 8);
    } else {
        // A bit for each quarter, in reading order.
        constexpr std::array quarters{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
        for (int quarter = 0; quarter < 4; ++quarter) {
            if ((quarters.at(code - U'▖') >> quarter & 1) != 0) {
                fillEighths(quarter % 2 * 4, quarter / 2 * 4, quarter % 2 * 4 + 4, quarter / 2 * 4 + 4);
            }
        }
    }
}

} // namespace

bool isBoxGlyph(char32_t code)
{
    return (code >= U'─' && code <= U'╿') || isSolidGlyph(code);
}

bool isSolidGlyph(char32_t code)
{
    return (code >= U'▀' && code <= U'▟') || code == rightArrowGlyph || code == leftArrowGlyph;
}

void paintBoxGlyph(QPainter& painter, char32_t code, const QRect& cell, QColor ink)
{
    if (code >= rightArrowGlyph || (code >= U'╭' && code <= U'╳')) {
        paintSmoothGlyph(painter, code, cell, ink);
        return;
    }
    if (code >= U'▀') {
        paintBlock(painter, code, cell, ink);
        return;
    }
    const std::string_view arms = boxArms.substr((code - U'─') * 5UL, 4);
    if (code >= U'┄' && code <= U'┋') {
        paintDashes(painter, arms, code < U'┈' ? 3 : 4, cell, ink);
    } else if (code >= U'╌' && code <= U'╏') {
        paintDashes(painter, arms, 2, cell, ink);
    } else {
        paintArms(painter, arms, cell, ink);
    }
}

} // namespace rockyard
