#pragma once

#include "ui/widgets/Theme.h"

#include <QSettings>

namespace rockyard {

template <class Widget>
Widget* remembered(Widget* widget)
{
    widget->setProperty("remembered", true);
    return widget;
}

/// window.ini: what the user has chosen for the window, and what the window remembers by itself.
class Preferences : public QSettings {
    Q_OBJECT
public:
    explicit Preferences(const QString& folder);
    ~Preferences() override;
    Q_DISABLE_COPY_MOVE(Preferences)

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

    /// For the next start. Writing waits for the disk, so it is put off until the user leaves the window.
    void remember(const QString& key, const QVariant& choice) { m_unwritten[key] = choice; }
    /// Under their names, the splitters in `area` keep their sizes, and its tables their order. So do the tabs and the
    /// ticks that are marked as `remembered`.
    void rememberLayout(const QWidget* area);

Q_SIGNALS:
    void liveUseChanged(bool on);
    void terminalZoomChanged(int steps);

private:
    void writeRemembered();

    QVariantMap m_unwritten;
};

} // namespace rockyard
