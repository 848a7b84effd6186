#pragma once

#include "ui/launch/Launcher.h"

namespace rockyard {

/// One click launches the subject's most recent profile, or else its image as it is. The arrow has the other
/// profiles, and the launch sheet. Beside it stands the button for a run.
class LaunchButton : public QWidget {
    Q_OBJECT
public:
    /// The arrow is called `objectName` plus "Options".
    LaunchButton(Launcher& launcher, const QString& objectName, bool primary);

    /// A host, and optionally an image on it.
    void setSubject(const QString& host, const QString& image = {}, const QString& imageId = {});
    void click() { m_main->click(); }

private:
    void refresh();
    void fillMenu();

    Launcher& m_launcher;
    LaunchRequest m_subject;
    std::vector<LaunchProfile> m_profiles;
    QPushButton* m_main;
    QMenu* m_menu;
};

} // namespace rockyard
