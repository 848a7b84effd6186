#pragma once

#include "core/remote/ChildProcess.h"
#include "core/remote/Connection.h"
#include "core/remote/LoginDialogue.h"
#include "core/remote/SshSettings.h"

#include <QTemporaryDir>

namespace rockyard {

/// The system's ssh, logged in, with a control socket that commands go through. Its prompts reach the dialogue
/// through SSH_ASKPASS.
class OpenSshMaster {
public:
    OpenSshMaster(const SshSettings& settings, LoginDialogue& dialogue);

    QString socketPath() const { return m_folder.filePath("control"); }
    bool usedPassword() const { return m_usedPassword; }
    /// Any thread may ask.
    bool isRunning();

private:
    Descriptor makeFifo(const QString& name) const;
    void start(const SshSettings& settings, bool mayStartPrompts);
    void collectComplaint();
    QString answer(const QString& style, const QString& prompt, const SshSettings& settings, LoginDialogue& dialogue);
    [[noreturn]] void throwFailure(const SshSettings& settings) const;

    QTemporaryDir m_folder;
    std::mutex m_mutex;
    std::unique_ptr<ChildProcess> m_process;
    Descriptor m_lifeline;
    QByteArray m_complaint;
    bool m_usedPassword = false;
};

} // namespace rockyard
