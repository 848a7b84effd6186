#pragma once

#include "core/launch/AfterLaunch.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// Runs what follows a launch behind its prompt, and shows only what needs the user's eye.
class LaunchNotice : public Banner {
    Q_OBJECT
public:
    explicit LaunchNotice(Folders folders);

    void follow(const Launched& launched);
    void showNotes(const QStringList& notes);
    void showFailure(const Error& error);

Q_SIGNALS:
    /// A few words for a tool bar.
    void stateChanged(rockyard::Tone tone, const QString& text);

private:
    void check(const Launched& launched);
    void setUp(const Launched& launched);
    void refresh(bool withOutput = false);
    void tellState();

    Folders m_folders;
    QStringList m_notes;
    std::vector<Error> m_failures;
    std::pair<Tone, QString> m_gpuState;
    QString m_work;
};

} // namespace rockyard
