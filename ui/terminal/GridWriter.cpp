#include "ui/terminal/GridWriter.h"

#include "ui/terminal/EscapeGuard.h"

namespace rockyard {
namespace {

QRect areaOfCells(VTermRect rect)
{
    return {QPoint(rect.start_col, rect.start_row), QPoint(rect.end_col - 1, rect.end_row - 1)};
}

std::uint32_t packedColor(const VTermColor& color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color)) {
        return 0;
    }
    return VTERM_COLOR_IS_INDEXED(&color)
               ? CellStyle::indexed | color.indexed.idx
               : CellStyle::exact | color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

} // namespace

GridWriter::GridWriter(VTermState* state, TerminalGrid& grid) : m_grid(&grid)
{
    m_callbacks.putglyph = [](VTermGlyphInfo* glyph, VTermPos position, void* self) {
        static_cast<GridWriter*>(self)->putGlyph(*glyph, position);
        return 1;
    };
    m_callbacks.movecursor = [](VTermPos position, VTermPos /*old*/, int /*visible*/, void* self) {
        auto& writer = *static_cast<GridWriter*>(self);
        const int afterText = writer.wrapIsPending() ? writer.m_lastGlyph.col : writer.m_textEnd;
        writer.m_isInText = writer.m_isInText && position.row == writer.m_lastGlyph.row && position.col == afterText;
        return 1;
    };
    m_callbacks.scrollrect = [](VTermRect rect, int up, int left, void* self) {
        const auto& writer = *static_cast<GridWriter*>(self);
        writer.m_grid->scroll(areaOfCells(rect), up, left, writer.m_style);
        return 1;
    };
    m_callbacks.erase = [](VTermRect rect, int /*selective*/, void* self) {
        const auto& writer = *static_cast<GridWriter*>(self);
        writer.m_grid->erase(areaOfCells(rect), writer.m_style);
        return 1;
    };
    m_callbacks.setpenattr = [](VTermAttr attribute, VTermValue* value, void* self) {
        static_cast<GridWriter*>(self)->setAttribute(attribute, *value);
        return 1;
    };
    m_callbacks.settermprop = [](VTermProp property, VTermValue* value, void* self) {
        static_cast<GridWriter*>(self)->setProperty(property, *value);
        return 1;
    };
    vterm_state_set_callbacks(state, &m_callbacks, this);
}

void GridWriter::putGlyph(const VTermGlyphInfo& glyph, VTermPos position)
{
    if (glyph.width <= 0) {
        m_grid->addMark({position.col - 1, position.row}, glyph.chars[0]);
        return;
    }
    if (position.col == 0 && m_isInText && m_textEnd + glyph.width > m_grid->size().columns) {
        m_grid->markWrapped(position.row - 1);
    }
    TerminalCell cell{.code = EscapeGuard::undisguised(glyph.chars[0]), .isWide = glyph.width > 1, .style = m_style};
    for (const std::uint32_t* mark = glyph.chars + 1; *mark != 0; ++mark) {
        cell.addMark(*mark);
    }
    m_grid->put({position.col, position.row}, cell);
    m_isInText = true;
    m_lastGlyph = position;
    m_textEnd = position.col + glyph.width;
}

void GridWriter::setAttribute(VTermAttr attribute, const VTermValue& value)
{
    switch (attribute) {
    case VTERM_ATTR_BOLD:
        m_style.bold = value.boolean != 0;
        break;
    case VTERM_ATTR_UNDERLINE:
        m_style.underline = value.number;
        break;
    case VTERM_ATTR_ITALIC:
        m_style.italic = value.boolean != 0;
        break;
    case VTERM_ATTR_REVERSE:
        m_style.reverse = value.boolean != 0;
        break;
    case VTERM_ATTR_STRIKE:
        m_style.strike = value.boolean != 0;
        break;
    case VTERM_ATTR_FONT:
        m_style.faint = value.number == EscapeGuard::FaintFont;
        m_style.concealed = value.number == EscapeGuard::ConcealedFont;
        break;
    case VTERM_ATTR_FOREGROUND:
        m_style.ink = packedColor(value.color);
        break;
    case VTERM_ATTR_BACKGROUND:
        m_style.paper = packedColor(value.color);
        break;
    default:
        break;
    }
}

void GridWriter::setProperty(VTermProp property, const VTermValue& value)
{
    if (property == VTERM_PROP_CURSORVISIBLE) {
        m_modes.cursorIsVisible = value.boolean != 0;
    } else if (property == VTERM_PROP_CURSORSHAPE) {
        m_modes.cursorShape = value.number;
    } else if (property == VTERM_PROP_MOUSE) {
        m_modes.wantsMouse = value.number != VTERM_PROP_MOUSE_NONE;
    }
}

} // namespace rockyard
