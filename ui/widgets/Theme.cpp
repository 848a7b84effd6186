#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QStyle>
#include <QWidget>

#include <array>

namespace rockyard {
namespace {

struct ThemeColors {
    QRgb window, sidebar, surface, border, text, muted, accent, selection, info, good, warning, bad;
    std::array<QRgb, 16> terminal;
};

// clang-format off
constexpr ThemeColors lightColors{
    0xf6f7f9, 0xebedf1, 0xffffff, 0xd5d9e0, 0x1d2129, 0x626b7a, 0x2563c9, 0xdbe7fb, 0x2563c9, 0x1a7f45, 0x9a6200, 0xc22f2f,
    {0x1d2129, 0xc22f2f, 0x1a7f45, 0x8a6500, 0x2563c9, 0x9339b5, 0x0e7c8c, 0xa9b0bb,
     0x626b7a, 0xd0453f, 0x238f50, 0xa37400, 0x3a78dd, 0xa84fca, 0x12909f, 0xd5d9e0}};
constexpr ThemeColors darkColors{
    0x1e2127, 0x17191e, 0x262a32, 0x3a404b, 0xe4e7ec, 0x9aa3b2, 0x3572d6, 0x2c4268, 0x79aaf7, 0x5fcb8b, 0xe6b450, 0xf4837d,
    {0x14161a, 0xf4837d, 0x5fcb8b, 0xe6b450, 0x79aaf7, 0xcf94e8, 0x5cc6d6, 0xc9ced6,
     0x7d8695, 0xff9d97, 0x7fe0a6, 0xf5cb74, 0x9ac0ff, 0xe0b0f5, 0x82dbe8, 0xffffff}};
// clang-format on

const ThemeColors*& currentColors()
{
    static const ThemeColors* colors = &lightColors;
    return colors;
}

QColor blend(const QColor& base, const QColor& tint, float share)
{
    const auto mix = [share](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(mix(base.redF(), tint.redF()), mix(base.greenF(), tint.greenF()),
                            mix(base.blueF(), tint.blueF()));
}

QPalette paletteOf(const ThemeColors& colors)
{
    QPalette palette(QColor(colors.surface), QColor(colors.window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, blend(colors.window, colors.text, 0.45F));
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::Disabled, QPalette::Base, colors.window);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.surface);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors.info);
    return palette;
}

QString styleSheetOf(const ThemeColors& colors)
{
    QString sheet = R"(
        QLabel[role="muted"] { color: @muted; }
        QLabel[role="good"] { color: @good; }
        QLabel[role="bad"] { color: @bad; }
        QLabel[role="warning"] { color: @warning; }
        QLabel[role="command"] { background: @surface; border: 1px solid @border; border-radius: 5px; padding: 4px; }
        QLabel[role="chip"] { background: @window; color: @muted; border-radius: 4px; padding: 2px; }
        QLabel[role="busyChip"] { background: @accent; color: white; border-radius: 4px; padding: 2px; }
        QLabel[role="goodChip"] { background: @tintOfGood; color: @good; border-radius: 4px; padding: 1px 4px; }
        QLabel[role="warningChip"] { background: @tintOfWarning; color: @warning; border-radius: 4px; padding: 1px 4px; }
        QLabel[role="badChip"] { background: @tintOfBad; color: @bad; border-radius: 4px; padding: 1px 4px; }
        QPushButton { background: @surface; border: 1px solid @border; border-radius: 5px; padding: 5px 12px; min-height: 16px; }
        QPushButton:hover { border-color: @muted; }
        QPushButton:focus { border-color: @info; outline: none; }
        QPushButton:pressed { background: @selection; }
        QPushButton[role="primary"] { background: @accent; border-color: @accent; color: white; }
        QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus { border-color: @text; }
        QPushButton:checked { background: @selection; border-color: @info; }
        QPushButton[role="danger"] { color: @bad; }
        QPushButton[role="danger"]:hover { border-color: @bad; }
        QPushButton[role="destroy"] { background: #c22f2f; border-color: #c22f2f; color: white; }
        QPushButton[role="destroy"]:hover, QPushButton[role="destroy"]:focus { border-color: @text; }
        QPushButton[role="tool"] { background: transparent; border-color: transparent; padding: 5px 6px; }
        QPushButton[role="tool"]:hover { border-color: @border; }
        QPushButton[role="tool"]:focus { border-color: @info; }
        QPushButton[role="tool"]:checked, QPushButton[role="tool"]:pressed { background: @selection; }
        QPushButton[role="tool"]:checked:!focus { border-color: transparent; }
        QPushButton:focus { border-width: 2px; padding: 4px 11px; }
        QPushButton[role="tool"]:focus { padding: 4px 5px; }
        QPushButton[half="left"] { border-top-right-radius: 0; border-bottom-right-radius: 0; }
        QPushButton[half="right"] { border-top-left-radius: 0; border-bottom-left-radius: 0; border-left-width: 0; padding: 5px 3px; }
        QPushButton[half="right"]:focus { border-left-width: 2px; padding: 4px 1px 4px 2px; }
        QPushButton:disabled, QPushButton[role="primary"]:disabled, QPushButton[role="danger"]:disabled, QPushButton[role="destroy"]:disabled { background: @window; border-color: @border; color: @faint; }
        QProgressBar { background: @border; border: none; border-radius: 3px; max-height: 6px; }
        QProgressBar::chunk { background: @accent; border-radius: 3px; }
        QLineEdit, QSpinBox { background: @surface; border: 1px solid @border; border-radius: 5px; padding: 4px 6px; }
        QLineEdit:focus, QSpinBox:focus { border-color: @info; }
        QLineEdit:disabled { background: @window; }
        QComboBox { background: @surface; border: 1px solid @border; border-radius: 5px; padding: 5px 8px; combobox-popup: 0; }
        QComboBox:focus { border-color: @info; }
        QComboBox QLineEdit { border: none; padding: 0; background: transparent; }
        QComboBox::drop-down { border: none; width: 24px; }
        QComboBox::down-arrow { image: url(:/icons/chevron.png); width: 12px; height: 12px; }
        QComboBox QAbstractItemView { background: @surface; border: 1px solid @border; padding: 3px; outline: none; }
        QComboBox QAbstractItemView::item { padding: 4px 6px; border-radius: 4px; }
        QComboBox QAbstractItemView::item:selected { background: @selection; color: @text; }
        QMenu { background: @surface; border: 1px solid @border; padding: 4px; }
        QMenu::item { padding: 5px 18px 5px 10px; border-radius: 4px; }
        QMenu::item:selected { background: @selection; color: @text; }
        QMenu::item:disabled { color: @faint; }
        QMenu::icon, QMenu::indicator { left: 6px; }
        QMenu::indicator { width: 14px; height: 14px; }
        QMenu::indicator:checked { background: @accent; border-radius: 4px; image: url(:/icons/tick.png); }
        QMenu::separator { height: 1px; background: @border; margin: 4px 6px; }
        QMenuBar::item { padding: 3px 9px; border-radius: 4px; background: transparent; }
        QMenuBar::item:selected { background: @selection; color: @text; }
        QToolTip { background: @surface; color: @text; border: 1px solid @border; padding: 4px; }
        QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; button-layout: 3; }
        QFileDialog > QToolButton { background: transparent; border: 1px solid transparent; border-radius: 5px; padding: 4px; }
        QFileDialog > QToolButton:hover, QFileDialog > QToolButton:focus { border-color: @border; }
        QFileDialog #sidebar { background: transparent; border: none; outline: none; }
        QFileDialog #sidebar::item { padding: 5px; border-radius: 5px; }
        QFileDialog #sidebar::item:selected { background: @selection; color: @text; }
        QCheckBox::indicator, QTreeView::indicator { width: 14px; height: 14px; border: 1px solid @muted; border-radius: 4px; }
        QCheckBox::indicator:disabled { border-color: @border; }
        QCheckBox::indicator:checked, QTreeView::indicator:checked { background: @accent; border-color: @accent; image: url(:/icons/tick.png); }
        QCheckBox::indicator:checked:disabled, QTreeView::indicator:checked:disabled { background: @faint; border-color: @faint; }
        QSplitter::handle { background: transparent; }
        QFrame[role="card"], QTreeView, QPlainTextEdit, QTextEdit, #log, #localFiles, QDialog QListWidget { background: @surface; border: 1px solid @border; border-radius: 6px; }
        QFrame[chosen="true"] { border-color: @info; }
        #folders::item { padding: 4px; }
        QTreeView { outline: none; }
        QTreeView::item, #localFiles::item { padding: 4px; border: none; }
        QTreeView::item:hover { background: @window; }
        QDialog QListWidget { outline: none; }
        #log:focus, #localFiles:focus, QTreeView:focus, QPlainTextEdit:focus, QTextEdit:focus { border-color: @info; }
        #steps::item { padding: 3px 4px; }
        QTreeView::item:selected, QTreeView::branch:selected, QDialog QListWidget::item:selected, #localFiles::item:selected { background: @selection; color: @text; }
        QHeaderView { background: transparent; }
        QHeaderView::section { background: transparent; color: @muted; border: none; border-bottom: 1px solid @border; padding: 5px 7px; }
        QHeaderView::down-arrow { image: url(:/icons/chevron.png); width: 10px; height: 10px; }
        QHeaderView::up-arrow { image: url(:/icons/chevron-up.png); width: 10px; height: 10px; }
        QMenuBar, #sidebar { background: @sidebar; }
        #sidebar QListWidget { background: transparent; border: none; outline: none; }
        #sidebar QListWidget::item { padding: 7px; margin-bottom: 2px; border: 1px solid transparent; border-radius: 6px; }
        #sidebar QListWidget::item:focus { border-color: @info; }
        #sidebar QListWidget::item:hover { background: @window; }
        #sidebar QListWidget::item:selected { background: @selection; color: @text; }
        QTabWidget::pane { border: none; }
        QTabBar::tab { color: @muted; padding: 5px 10px; margin-bottom: 4px; border-bottom: 2px solid transparent; }
        QTabBar::tab:selected { color: @text; border-bottom-color: @info; }
        QTabBar { outline: none; }
        QTabBar::tab:focus { background: @selection; }
        QTabBar > QToolButton[autoRaise="false"] { background: @window; border: none; padding: 0; }
        #terminals::tab-bar { left: 8px; }
        #terminalDivider::handle { background: @border; }
        QScrollBar { background: transparent; }
        QScrollBar:vertical { width: 12px; }
        QScrollBar:horizontal { height: 12px; }
        QScrollBar::handle { background: @border; border-radius: 4px; margin: 2px; }
        QScrollBar::handle:vertical { min-height: 28px; }
        QScrollBar::handle:horizontal { min-width: 28px; }
        QScrollBar::handle:hover { background: @muted; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner { background: none; border: none; }
    )";
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"@tintOfGood", blend(colors.surface, colors.good, 0.15F)},
        {"@tintOfWarning", blend(colors.surface, colors.warning, 0.15F)},
        {"@tintOfBad", blend(colors.surface, colors.bad, 0.15F)},
        {"@window", colors.window},
        {"@sidebar", colors.sidebar},
        {"@surface", colors.surface},
        {"@border", colors.border},
        {"@text", colors.text},
        {"@muted", colors.muted},
        {"@accent", colors.accent},
        {"@selection", colors.selection},
        {"@info", colors.info},
        {"@good", colors.good},
        {"@warning", colors.warning},
        {"@bad", colors.bad},
        {"@faint", blend(colors.window, colors.text, 0.45F)}};
    for (const auto& [name, color] : names) {
        sheet.replace(name, color.name());
    }
    return sheet;
}

} // namespace

Theme desktopTheme()
{
    static const Theme theme = QApplication::palette().window().color().lightness() < 128 ? Theme::Dark : Theme::Light;
    return theme;
}

void applyTheme(Theme theme)
{
    desktopTheme(); // Remembered before our palette replaces the desktop's.
    currentColors() = theme == Theme::Dark ? &darkColors : &lightColors;
    if (QApplication::style()->name() != "fusion") {
        QApplication::setStyle("Fusion");
    }
    QApplication::setPalette(paletteOf(*currentColors()));
    // With a style sheet on the application, Qt restyles a whole tree of widgets each time that it is put into a
    // layout. That is three quarters of the time of making a page.
    for (QWidget* window : QApplication::topLevelWidgets()) {
        if (!window->parentWidget()) {
            window->setStyleSheet(styleSheetOf(*currentColors()));
        }
    }
}

QColor toneColor(Tone tone)
{
    const ThemeColors& colors = *currentColors();
    switch (tone) {
    case Tone::Muted:
        return colors.muted;
    case Tone::Info:
    case Tone::Busy:
        return colors.info;
    case Tone::Good:
        return colors.good;
    case Tone::Warning:
        return colors.warning;
    case Tone::Bad:
        return colors.bad;
    case Tone::OnAccent:
        return Qt::white;
    case Tone::Plain:
        break;
    }
    return colors.text;
}

QColor toneColor(Tone tone, int alpha)
{
    QColor color = toneColor(tone);
    color.setAlpha(alpha);
    return color;
}

QColor terminalColor(int index, bool onOwnBackground)
{
    index = std::clamp(index, 0, 255);
    if (index < 16) {
        return (onOwnBackground ? darkColors : *currentColors()).terminal.at(index);
    }
    if (index >= 232) {
        const int grey = 8 + (index - 232) * 10;
        return {grey, grey, grey};
    }
    const auto level = [](int step) { return step == 0 ? 0 : 55 + step * 40; };
    return {level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)};
}

QFont monospaceFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

} // namespace rockyard
