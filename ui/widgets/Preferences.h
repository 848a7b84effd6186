#pragma once

#include "ui/widgets/Theme.h"

#include <QSettings>

namespace rockyard {

/// window.ini: what the user has chosen for the window, and what the window remembers by itself.
class Preferences : public QSettings {
    Q_OBJECT
public:
    explicit Preferences(const QString& folder) : QSettings(folder + "/window.ini", IniFormat) {}

    /// desktop, light or dark.
    QString themeName() const { return value("theme", "desktop").toString(); }
    Theme theme() const;
    void setThemeName(const QString& name);

    bool readsLiveUse() const { return value("liveUse", true).toBool(); }
    void setReadsLiveUse(bool on);

    /// Steps away from the size of other text.
    int terminalZoom() const { return value("terminalZoom").toInt(); }
    void setTerminalZoom(int steps);

    bool announcesBuilds() const { return value("announceBuilds", true).toBool(); }
    void setAnnouncesBuilds(bool on) { setValue("announceBuilds", on); }

    /// The splitters in `area` keep their sizes under their names.
    void rememberDividers(const QWidget* area);

Q_SIGNALS:
    void liveUseChanged(bool on);
    void terminalZoomChanged(int steps);
};

} // namespace rockyard
