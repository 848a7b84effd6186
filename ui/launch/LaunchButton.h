#pragma once

#include "ui/launch/Launcher.h"

namespace rockyard {

/// One click launches the subject's most recent profile, or else its image as it is. The arrow has the other
/// profiles, and the launch sheet. Beside it stands the button for a run.
class LaunchButton : public QWidget {
    Q_OBJECT
public:
    /// The arrow is called `objectName` plus "Options".
    LaunchButton(Launcher& launcher, const QString& objectName, bool isForImage);

    void setSubject(const QString& host, const QString& image, const QString& imageId = {});
    /// For a whole host. It stands out once there is something to launch: `latestImage`, or else a profile.
    void setHost(const QString& host, const QString& latestImage);
    void click() { m_main->click(); }

private:
    void refresh();
    void fillMenu();
    /// What a click launches.
    LaunchProfile next() const;
    /// The same image, with no settings.
    LaunchRequest usualRequest() const;

    Launcher& m_launcher;
    bool m_isForImage;
    LaunchRequest m_subject;
    std::vector<LaunchProfile> m_profiles;
    QString m_latestImage;
    QPushButton* m_main;
    QPushButton* m_arrow;
    QMenu* m_menu;
};

} // namespace rockyard
