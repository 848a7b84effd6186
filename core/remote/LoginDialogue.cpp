#include "core/remote/LoginDialogue.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rockyard {
namespace {

using QuestionKind = LoginQuestion::Kind;

QString secretName(const LoginQuestion& question)
{
    return question.kind == QuestionKind::Passphrase ? passphraseName(question.subject)
                                                     : "ssh-password:" + question.subject;
}

QString adviceFor(const LoginQuestion& question, const QString& hostName)
{
    switch (question.kind) {
    case QuestionKind::HostKey:
        return tr("If that is right, trust it on the Hosts page or with 'rockyard-cli host trust %1 %2'.")
            .arg(hostName, question.subject);
    case QuestionKind::Passphrase:
        return tr("Enter it on the Hosts page or with 'rockyard-cli host unlock %1', or add the key to your agent.")
            .arg(hostName);
    case QuestionKind::Password:
        return tr("Enter it on the Hosts page or with 'rockyard-cli host unlock %1'. If a key should work, check that "
                  "it is in ~/.ssh/authorized_keys there, and that your reservation of the machine has not ended.")
            .arg(hostName);
    default:
        return tr("Log in on the Hosts page, or run the command in a terminal, where it can ask you.");
    }
}

} // namespace

QString LoginQuestion::summary() const
{
    switch (kind) {
    case Kind::HostKey:
        return tr("The host key of %1 is not known yet. Its %2 fingerprint is %3.").arg(host, detail, subject);
    case Kind::Passphrase:
        return tr("The key for %1, %2, needs its passphrase.").arg(host, subject);
    case Kind::Password:
        return tr("%1 asks for the password of %2.").arg(host, subject);
    case Kind::Prompt:
        return tr("%1 asks: %2").arg(host, subject);
    case Kind::Attendance:
        return tr("%1 asks for %2.").arg(host, subject);
    default:
        return subject;
    }
}

Unanswered::Unanswered(LoginQuestion question, const QString& hostName)
    : Error(QString(question.complaint + ' ' + question.summary()).trimmed(), adviceFor(question, hostName)),
      m_question(std::move(question))
{
}

LoginDialogue::LoginDialogue(QString hostName, Secrets& secrets, Prompter prompter, std::stop_token stop)
    : m_hostName(std::move(hostName)), m_secrets(secrets), m_prompter(std::move(prompter)), m_stop(std::move(stop))
{
}

LoginAnswer LoginDialogue::askUser(const LoginQuestion& question) const
{
    if (!m_prompter) {
        throw Unanswered(question, m_hostName);
    }
    return m_prompter(question);
}

QString LoginDialogue::ask(LoginQuestion question)
{
    if (question.kind == QuestionKind::Attendance && isAttended()) {
        return {};
    }
    if (question.kind != QuestionKind::Passphrase && question.kind != QuestionKind::Password) {
        m_codeWasAsked = m_codeWasAsked || question.kind == QuestionKind::Prompt;
        return askUser(question).text;
    }
    const QString name = secretName(question);
    if (const auto earlier = m_given.extract(name)) {
        question.detail.clear();
        if (question.kind == QuestionKind::Passphrase) {
            question.complaint = tr("That passphrase does not open %1.").arg(question.subject);
        } else if (earlier.mapped().wasKept) {
            // Trying it again and again would get the account locked.
            m_secrets.forget(name, m_stop);
            question.complaint = tr("The saved password no longer works.");
        } else {
            question.complaint =
                m_codeWasAsked ? tr("The password or the code was refused.") : tr("That password was refused.");
        }
    } else if (const std::optional<QString> kept = keptAnswer(question)) {
        m_given[name] = {question.kind, {*kept}, true};
        return *kept;
    }
    const LoginAnswer answer = askUser(question);
    m_given[name] = {question.kind, answer, false};
    return answer.text;
}

void LoginDialogue::tell(LoginQuestion::Kind kind, const QString& text)
{
    static const QRegularExpression push("push|duo|approve|phone", QRegularExpression::CaseInsensitiveOption);
    m_codeWasAsked = m_codeWasAsked || (kind == QuestionKind::Notice && text.contains(push));
    if (m_prompter) {
        m_prompter({kind, m_hostName, text});
    }
}

bool LoginDialogue::hasKeptAnswer(const LoginQuestion& question) const
{
    return keptAnswer(question).has_value();
}

std::optional<QString> LoginDialogue::keptAnswer(const LoginQuestion& question) const
{
    if (!isAttended() && m_secrets.wouldPrompt(secretName(question))) {
        askUser({QuestionKind::Attendance, question.host, LoginQuestion::lockedKeychain});
    }
    return m_secrets.find(secretName(question), m_stop);
}

void LoginDialogue::forgetKeptPasswords()
{
    for (const auto& [name, given] : m_given) {
        if (given.kind == QuestionKind::Password && given.wasKept) {
            m_secrets.forget(name, m_stop);
        }
    }
}

void LoginDialogue::confirmAnswers()
{
    for (const auto& [name, given] : std::exchange(m_given, {})) {
        if (given.wasKept || given.answer.text.isEmpty()) {
            continue;
        }
        if (given.kind == QuestionKind::Password && m_codeWasAsked) {
            // With it, background work would start logins that it can't finish.
            if (given.answer.keepInKeychain) {
                tell(QuestionKind::NotKept,
                     tr("The password was not kept, since this login also needs a second factor."));
            }
        } else if (!given.answer.keepInKeychain) {
            m_secrets.keepInMemory(name, given.answer.text);
        } else if (!m_secrets.keepInKeychain(name, given.answer.text, m_stop)) {
            tell(QuestionKind::NotKept, tr("No keychain answered, so the %1 is kept only until Rockyard ends.")
                                            .arg(given.kind == QuestionKind::Password ? "password" : "passphrase"));
        }
    }
}

bool LoginDialogue::isPasswordPrompt(const QString& prompt)
{
    static const QRegularExpression form(R"(^(\S+'s )?password( for \S+)?:?$)",
                                         QRegularExpression::CaseInsensitiveOption);
    return prompt.trimmed().contains(form);
}

QString passphraseName(const QString& keyFile)
{
    return "ssh-key:" + QFileInfo(keyFile).canonicalFilePath();
}

} // namespace rockyard
