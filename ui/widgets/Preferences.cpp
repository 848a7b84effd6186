#include "ui/widgets/Preferences.h"

#include <QSplitter>

namespace rockyard {

Theme Preferences::theme() const
{
    if (const QString name = themeName(); name == "light" || name == "dark") {
        return name == "dark" ? Theme::Dark : Theme::Light;
    }
    return desktopTheme();
}

void Preferences::setThemeName(const QString& name)
{
    setValue("theme", name);
    applyTheme(theme());
}

void Preferences::setReadsLiveUse(bool on)
{
    setValue("liveUse", on);
    Q_EMIT liveUseChanged(on);
}

void Preferences::setTerminalZoom(int steps)
{
    setValue("terminalZoom", steps);
    Q_EMIT terminalZoomChanged(steps);
}

void Preferences::rememberDividers(const QWidget* area)
{
    for (QSplitter* splitter : area->findChildren<QSplitter*>()) {
        const QString key = "dividers/" + splitter->objectName();
        splitter->restoreState(value(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, splitter, key] { setValue(key, splitter->saveState()); });
    }
}

} // namespace rockyard
