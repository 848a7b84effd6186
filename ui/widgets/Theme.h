#pragma once

#include <QColor>
#include <QFont>

namespace rockyard {

enum class Theme { Light, Dark };

/// What a colour or an icon means.
enum class Tone { Plain, Muted, Info, Busy, Good, Warning, Bad, OnAccent };

/// The one nearest to the palette that the desktop gave the application.
Theme desktopTheme();
/// To the windows that there are now, and to all that they come to hold.
void applyTheme(Theme theme);

QColor toneColor(Tone tone);
QColor toneColor(Tone tone, int alpha);
/// One of the 256 terminal colours, with the first 16 chosen to read well in the current theme.
/// Programs that set a background expect the bright ones of a dark terminal.
QColor terminalColor(int index, bool onOwnBackground = false);
QFont monospaceFont();

} // namespace rockyard
