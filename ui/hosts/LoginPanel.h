#pragma once

#include "core/base/Task.h"
#include "core/remote/LoginDialogue.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// A banner that runs a login, and puts each of its questions to the user in place.
class LoginPanel : public Banner {
    Q_OBJECT
public:
    /// Runs on a worker thread.
    using Work = std::function<void(const Prompter&, const std::stop_token&)>;

    using Banner::Banner;

    /// Shows the question that an unattended login stopped at. Its answer starts `work`.
    void offer(const LoginQuestion& question, const Work& work);
    void start(const Work& work);
    void cancel();
    bool isRunning() const { return m_running; }

Q_SIGNALS:
    void asked(const rockyard::LoginQuestion& question);
    void succeeded();
    void failed();
    /// A secret is not in the keychain, although the user wanted it there.
    void notKept(const QString& reason);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Reply = std::function<void(const LoginAnswer&)>;
    struct Answered {
        LoginQuestion question;
        LoginAnswer answer;
    };

    void run(const Work& work, const std::optional<Answered>& first);
    LoginAnswer askFromWorker(const LoginQuestion& question, const TaskContext& task);
    void showQuestion(const LoginQuestion& question, const Reply& reply);
    void askForText(const LoginQuestion& question, const Reply& reply);

    Task m_task;
    bool m_running = false;
};

} // namespace rockyard
