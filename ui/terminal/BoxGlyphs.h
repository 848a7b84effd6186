#pragma once

#include <QPainter>

namespace rockyard {

/// Lines, blocks and prompt arrows. A font's own leave gaps between cells.
bool isBoxGlyph(char32_t code);
/// True for those whose ink is a surface, which has to match the paper of a neighbour exactly.
bool isSolidGlyph(char32_t code);
/// `cell` is in device pixels.
void paintBoxGlyph(QPainter& painter, char32_t code, const QRect& cell, QColor ink);

} // namespace rockyard
