#pragma once

#include "ui/terminal/TerminalCell.h"

#include <QPalette>

namespace rockyard {

struct CellColors {
    QRgb ink = 0;
    QRgb paper = 0;
};

/// Programs can't know our theme, so where it supplies one of the two colours, text gets an ink that can be read.
CellColors colorsOfStyle(CellStyle style, const QPalette& palette, bool isText);
QRgb mixColors(QRgb base, QRgb tint, double share);

} // namespace rockyard
