#include "ui/terminal/CellColors.h"

#include "ui/widgets/Theme.h"

#include <cmath>

namespace rockyard {
namespace {

// Close to the luminance of the accessibility guidelines, with the offset of their contrast ratio.
double brightnessOf(QRgb color)
{
    const auto linear = [](int level) { return std::pow(level / 255.0, 2.2); };
    return 0.2126 * linear(qRed(color)) + 0.7152 * linear(qGreen(color)) + 0.0722 * linear(qBlue(color)) + 0.05;
}

QRgb legibleInk(QRgb ink, QRgb paper)
{
    constexpr double leastContrast = 3;
    const double behind = brightnessOf(paper);
    const bool paperIsLight = behind > 0.23;
    const auto contrast = [&](QRgb color) {
        return paperIsLight ? behind / brightnessOf(color) : brightnessOf(color) / behind;
    };
    if (const double given = contrast(ink); given >= leastContrast || given <= 1 / leastContrast) {
        return ink;
    }
    // White on a light paper was meant to stand out, and the least change would make it a weak grey.
    const double wanted = paperIsLight && qGray(ink) > 190 && QColor(ink).saturation() < 30 ? 7 : leastContrast;
    for (int step = 0; step < 24 && contrast(ink) < wanted; ++step) {
        ink = mixColors(ink, paperIsLight ? qRgb(0, 0, 0) : qRgb(255, 255, 255), 0.1);
    }
    return ink;
}

QRgb resolveCellColor(std::uint32_t color, const QBrush& usual, bool onOwnPaper)
{
    if (color == 0) {
        return usual.color().rgb();
    }
    return color < CellStyle::exact ? terminalColor(static_cast<int>(color & 0xff), onOwnPaper).rgb()
                                    : color | qRgb(0, 0, 0);
}

} // namespace

CellColors colorsOfStyle(CellStyle style, const QPalette& palette, bool isText)
{
    // A surface gets the colour that a paper would, since prompts and pictures set the two side by side.
    const bool onOwnPaper = style.paper != 0 || !isText;
    CellColors colors{resolveCellColor(style.ink, palette.text(), onOwnPaper),
                      resolveCellColor(style.paper, palette.base(), onOwnPaper)};
    if (style.reverse) {
        std::swap(colors.ink, colors.paper);
    }
    if (isText && std::min<std::uint32_t>(style.ink, style.paper) < CellStyle::indexed + 16) {
        colors.ink = legibleInk(colors.ink, colors.paper);
    }
    if (style.faint || style.concealed) {
        colors.ink = mixColors(colors.ink, colors.paper, style.concealed ? 1 : 0.4);
    }
    return colors;
}

QRgb mixColors(QRgb base, QRgb tint, double share)
{
    const auto mix = [share](int from, int to) { return from + qRound((to - from) * share); };
    return qRgb(mix(qRed(base), qRed(tint)), mix(qGreen(base), qGreen(tint)), mix(qBlue(base), qBlue(tint)));
}

} // namespace rockyard
