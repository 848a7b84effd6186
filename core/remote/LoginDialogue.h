#pragma once

#include "core/base/Error.h"
#include "core/store/Secrets.h"

#include <functional>
#include <map>

namespace rockyard {

/// Something that a login needs from the user, or has to tell them.
struct LoginQuestion {
    enum class Kind {
        HostKey,    ///< `subject` is a fingerprint, and `detail` the key's type. Any answer trusts it.
        Passphrase, ///< `subject` is a key file. An empty answer passes the key over.
        Password,   ///< `subject` is USER@HOST, and `detail` advice if a key was refused first.
        Prompt,     ///< `subject` is the host's own prompt, and `detail` its instruction. The answer is never kept.
        Attendance, ///< An unattended login stopped short of a second factor or a security key.
        Notice,     ///< `subject` is to be shown. It needs no answer.
        NotKept,    ///< `subject` says why a secret is not in the keychain. It needs no answer.
    };

    static constexpr const char* lockedKeychain = "what is in your keychain, which is locked";

    Kind kind = Kind::Notice;
    QString host; ///< The one that asks, which may be a jump host.
    QString subject;
    QString detail;
    QString complaint; ///< What went wrong before.
    bool echo = false;

    /// The question as one or two sentences.
    QString summary() const;
    bool needsAnswer() const { return kind != Kind::Notice && kind != Kind::NotKept; }
};

struct LoginAnswer {
    QString text;
    bool keepInKeychain = false;
};

/// Asks the user, on the login's thread. It throws to give up.
using Prompter = std::function<LoginAnswer(const LoginQuestion&)>;

/// A login with no Prompter came to a question.
class Unanswered : public Error {
public:
    Unanswered(LoginQuestion question, const QString& hostName);
    const LoginQuestion& question() const { return m_question; }

private:
    LoginQuestion m_question;
};

/// A login's way to the user and to their secrets.
class LoginDialogue {
public:
    /// `hostName` is the inventory's name for the host at the end of the route.
    LoginDialogue(QString hostName, Secrets& secrets, Prompter prompter, std::stop_token stop);

    const std::stop_token& stop() const { return m_stop; }
    bool isAttended() const { return m_prompter != nullptr; }

    /// Throws Unanswered if nobody is there. A passphrase or password that is kept answers the first time. To be
    /// asked for it again means that it was wrong.
    QString ask(LoginQuestion question);
    void tell(LoginQuestion::Kind kind, const QString& text);
    /// The password is not all that this login takes, so it is not kept.
    void noteSecondFactor() { m_codeWasAsked = true; }
    /// For a host that hangs up after a wrong one, and so never asks again.
    void forgetKeptPasswords();
    bool hasKeptAnswer(const LoginQuestion& question) const;
    /// The passphrases and passwords given so far were right, so they are kept.
    void confirmAnswers();

    /// True for a prompt of PAM's that wants the account's password, and not a code.
    static bool isPasswordPrompt(const QString& prompt);

private:
    struct Given {
        LoginQuestion::Kind kind;
        LoginAnswer answer;
        bool wasKept;
    };

    LoginAnswer askUser(const LoginQuestion& question) const;
    std::optional<QString> keptAnswer(const LoginQuestion& question) const;

    QString m_hostName;
    Secrets& m_secrets;
    Prompter m_prompter;
    std::stop_token m_stop;
    std::map<QString, Given> m_given;
    bool m_codeWasAsked = false;
};

/// The name under which a key file's passphrase is kept.
QString passphraseName(const QString& keyFile);

} // namespace rockyard
