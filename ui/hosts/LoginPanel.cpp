#include "ui/hosts/LoginPanel.h"

#include <QKeyEvent>

#include <future>

namespace rockyard {

void LoginPanel::offer(const LoginQuestion& question, const Work& work)
{
    showQuestion(question,
                 [this, question, work](const LoginAnswer& answer) { run(work, Answered{question, answer}); });
}

void LoginPanel::start(const Work& work)
{
    run(work, std::nullopt);
}

void LoginPanel::cancel()
{
    m_task.cancel();
    m_running = false;
}

// The Enter that sends an answer must not also press a button of the dialog around the panel.
void LoginPanel::keyPressEvent(QKeyEvent* event)
{
    event->setAccepted(event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter);
}

void LoginPanel::run(const Work& work, const std::optional<Answered>& first)
{
    cancel();
    m_running = true;
    showMessage(Tone::Busy, tr("Logging in…"));
    const auto attend = [this, work, first](const TaskContext& task) {
        std::optional<Answered> ready = first;
        const Prompter prompter = [&](const LoginQuestion& question) {
            if (ready && ready->question.kind == question.kind && ready->question.subject == question.subject) {
                const LoginAnswer answer = ready->answer;
                ready.reset();
                return answer;
            }
            return askFromWorker(question, task);
        };
        work(prompter, task.stop());
    };
    m_task = startTask(
        this, attend,
        [this] {
            m_running = false;
            hide();
            Q_EMIT succeeded();
        },
        [this, work](const Error& error) {
            m_running = false;
            showError(error);
            addButton("logInAgain", tr("Try again"), this, [this, work] { start(work); });
            Q_EMIT failed();
        });
}

// The panel may be gone by now, so this touches it only in what it posts.
LoginAnswer LoginPanel::askFromWorker(const LoginQuestion& question, const TaskContext& task)
{
    if (!question.needsAnswer()) {
        task.post([this, question] {
            if (question.kind == LoginQuestion::Kind::NotKept) {
                Q_EMIT notKept(question.subject);
            } else {
                showMessage(Tone::Busy, question.subject);
            }
        });
        return {};
    }
    const auto promise = std::make_shared<std::promise<LoginAnswer>>();
    std::future<LoginAnswer> answer = promise->get_future();
    task.post([this, question, promise] {
        showQuestion(question, [this, promise](const LoginAnswer& given) {
            showMessage(Tone::Busy, tr("Logging in…"),
                        given.keepInKeychain ? tr("Your keychain may ask for its own password.") : QString());
            promise->set_value(given);
        });
        Q_EMIT asked(question);
    });
    while (answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        throwIfStopped(task.stop());
    }
    return answer.get();
}

void LoginPanel::showQuestion(const LoginQuestion& question, const Reply& reply)
{
    using Kind = LoginQuestion::Kind;
    // A double click is one answer.
    const Reply once = [reply, given = std::make_shared<bool>()](const LoginAnswer& answer) {
        if (!std::exchange(*given, true)) {
            reply(answer);
        }
    };
    if (question.kind != Kind::HostKey && question.kind != Kind::Attendance) {
        askForText(question, once);
        return;
    }
    QPushButton* proceed = nullptr;
    if (question.kind == Kind::HostKey) {
        showMessage(Tone::Warning, tr("This is the first connection to %1. Is this its key?").arg(question.host),
                    tr("Compare the fingerprint with one from the host's administrator. Trusting it adds it to your "
                       "known_hosts file."),
                    question.detail + "  " + question.subject);
        proceed = makePrimaryButton("trustKey", tr("Trust and connect"));
    } else {
        showMessage(Tone::Warning, question.summary(), question.complaint);
        proceed = makePrimaryButton("logIn", tr("Log in"));
    }
    setFocusProxy(proceed);
    proceed->setAutoDefault(true);
    connect(proceed, &QPushButton::clicked, this, [once] { once({}); });
    addControls({proceed});
}

void LoginPanel::askForText(const LoginQuestion& question, const Reply& reply)
{
    using Kind = LoginQuestion::Kind;
    const bool isPassphrase = question.kind == Kind::Passphrase;
    showMessage(Tone::Warning, question.summary(),
                QStringList{question.complaint, question.detail}.join(' ').trimmed());
    QLineEdit* field =
        makeLineEdit("loginAnswer", isPassphrase ? tr("Passphrase") : tr("Password"), question.summary());
    field->setEchoMode(question.echo ? QLineEdit::Normal : QLineEdit::Password);
    field->setMinimumWidth(fontMetrics().averageCharWidth() * 22);
    setFocusProxy(field);
    QCheckBox* keep = makeCheckBox("keepSecret", tr("Keep it in my keychain"), isPassphrase);
    QPushButton* proceed = makePrimaryButton("sendAnswer", isPassphrase ? tr("Unlock") : tr("Log in"));
    QPushButton* skip = makeButton("skipKey", tr("Try without this key"));
    addControls({field, proceed, keep, skip});
    skip->setVisible(isPassphrase);
    if (question.kind == Kind::Prompt) {
        field->setPlaceholderText(tr("Your answer"));
        keep->hide();
    }
    // It must not take the keys from someone who is walking through the table or typing elsewhere.
    if (m_running || qobject_cast<QPushButton*>(window()->focusWidget())) {
        field->setFocus();
    }
    connect(field, &QLineEdit::returnPressed, proceed, &QPushButton::click);
    connect(skip, &QPushButton::clicked, this, [reply] { reply({}); });
    connect(proceed, &QPushButton::clicked, this, [field, keep, reply, mayBeEmpty = question.kind == Kind::Prompt] {
        if (mayBeEmpty || !field->text().isEmpty()) {
            reply({field->text(), keep->isChecked()});
        }
    });
}

} // namespace rockyard
