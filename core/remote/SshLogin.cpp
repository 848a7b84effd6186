#include "core/remote/SshLogin.h"

#include "core/base/LogFilter.h"
#include "core/remote/Agent.h"
#include "core/remote/Identities.h"
#include "core/remote/SshSession.h"

#include <deque>

namespace rockyard {
namespace {

constexpr int mostTriesOfASecret = 3;

class Login {
    using Kind = LoginQuestion::Kind;

public:
    Login(const SshSession& session, LoginDialogue& dialogue)
        : m_session(session), m_handle(session.handle()), m_settings(session.settings()), m_dialogue(dialogue),
          m_identities(gatherIdentities(m_settings, dialogue.stop())),
          m_untried(m_identities.inOrder.begin(), m_identities.inOrder.end())
    {
    }

    LoginMethod run()
    {
        int result = attempt([this] { return ssh_userauth_none(m_handle, nullptr); });
        for (int factors = 0; result != SSH_AUTH_SUCCESS; ++factors) {
            m_hasOffered = true;
            m_isSecondFactor = factors > 0;
            if (m_isSecondFactor && m_method.usedPassword) {
                m_dialogue.noteSecondFactor();
            }
            result = tryEachMethod();
            if (result == SSH_AUTH_DENIED || factors > 8) {
                throw refusal();
            }
        }
        m_method.account = m_settings.account();
        m_dialogue.confirmAnswers();
        return m_method;
    }

private:
    /// Gives SUCCESS, PARTIAL, INFO or DENIED.
    int attempt(const std::function<int()>& call, std::chrono::seconds extraTime = {}) const
    {
        const int result = m_session.await(call, SSH_AUTH_AGAIN, m_dialogue.stop(), extraTime);
        throwIfStopped(m_dialogue.stop());
        if (result == SSH_AUTH_ERROR && ssh_is_connected(m_handle) == 0) {
            const QString reason = plainText(ssh_get_error(m_handle));
            if (reason.contains("Too many authentication failures")) {
                m_dialogue.forgetKeptPasswords();
                throw Error(
                    tr("%1 refused the login of the user %2, and allows no more tries.")
                        .arg(m_settings.label, m_settings.user),
                    tr("Edit the host and choose the right Key file (--key), so that only that key is offered."),
                    offers());
            }
            // This is how PAM turns away an account that has expired or has no job on the node.
            if (const QString banner = hostsBanner(); m_hasOffered && !banner.contains("booting up")) {
                const QString summary = tr("%1 closed the connection in answer to the login of the user %2.")
                                            .arg(m_settings.label, m_settings.user);
                const QString advice = tr("Check that your account there is in order, and that your reservation of the "
                                          "machine has not ended.");
                if (banner.isEmpty()) {
                    throw LoginCut(summary, advice);
                }
                throw Error(summary, advice, banner);
            }
            throw Unreachable(tr("The connection to %1 was lost during the login.").arg(m_settings.label),
                              tr("Try again."), reason);
        }
        return result == SSH_AUTH_ERROR ? SSH_AUTH_DENIED : result;
    }

    QString hostsBanner() const
    {
        char* banner = ssh_get_issue_banner(m_handle);
        const QString text = plainText(banner);
        ssh_string_free_char(banner);
        return text.section('\n', -8);
    }

    bool isOpen(const QString& method) const
    {
        static const std::map<QString, unsigned> bits{{"publickey", SSH_AUTH_METHOD_PUBLICKEY},
                                                      {"keyboard-interactive", SSH_AUTH_METHOD_INTERACTIVE},
                                                      {"password", SSH_AUTH_METHOD_PASSWORD},
                                                      {"hostbased", SSH_AUTH_METHOD_HOSTBASED},
                                                      {"gssapi-with-mic", SSH_AUTH_METHOD_GSSAPI_MIC}};
        return m_settings.methods.contains(method) && bits.contains(method) &&
               (static_cast<unsigned>(ssh_userauth_list(m_handle, nullptr)) & bits.at(method)) != 0;
    }

    int tryEachMethod()
    {
        const QStringList& methods = m_settings.methods;
        for (const QString& method : methods) {
            int result = SSH_AUTH_DENIED;
            if (method == "publickey" && isOpen(method)) {
                result = tryKeys();
            } else if ((method == "keyboard-interactive" || method == "password") && isOpen(method)) {
                handOverIfOpenSshKnowsMore();
                result = method == "password" ? tryPassword() : tryPrompts();
            }
            if (result != SSH_AUTH_DENIED) {
                return result;
            }
        }
        handOverIfOpenSshKnowsMore();
        return SSH_AUTH_DENIED;
    }

    void handOverIfOpenSshKnowsMore() const
    {
        if (isOpen("gssapi-with-mic") || isOpen("hostbased")) {
            throw NeedsOpenSsh(tr("a Kerberos or host-based login"));
        }
    }

    int tryKeys()
    {
        while (!m_untried.empty()) {
            const Identity identity = m_untried.front();
            m_untried.pop_front();
            m_offered << identity;
            if (needsUser(identity) && !hostWouldTake(identity.offered)) {
                continue;
            }
            if (const int result = signWith(identity); result != SSH_AUTH_DENIED) {
                return result;
            }
        }
        return SSH_AUTH_DENIED;
    }

    static bool needsUser(const Identity& identity)
    {
        return identity.offered.isSecurityKey() ||
               (identity.inAgent.isNull() && identity.file && (identity.file->locked || identity.file->needsOpenSsh));
    }

    /// Nobody should type a passphrase for a key that the host won't take.
    bool hostWouldTake(const PublicKey& key) const
    {
        const KeyHandle half = toLibssh(key);
        return !half ||
               attempt([&] { return ssh_userauth_try_publickey(m_handle, nullptr, half.get()); }) == SSH_AUTH_SUCCESS;
    }

    int signWith(const Identity& identity)
    {
        if (identity.offered.isSecurityKey()) {
            m_dialogue.ask({Kind::Attendance, m_settings.label, tr("your security key")});
            throw NeedsOpenSsh(tr("a security key"));
        }
        const int result = identity.inAgent.isNull() && identity.file ? signWithFile(*identity.file, identity.offered)
                                                                      : signWithAgent(identity);
        if (result != SSH_AUTH_DENIED && !identity.offered.isNull()) {
            m_method.keyFingerprint = identity.offered.fingerprint();
        }
        return result;
    }

    int signWithAgent(const Identity& identity)
    {
        if (!m_agent) {
            m_agent = std::make_unique<AgentRelay>(m_settings.agentSocket, m_dialogue.stop());
            ssh_set_agent_socket(m_handle, m_agent->takeSocket());
        }
        m_agent->offer(identity.offered, identity.inAgent);
        return attempt([this] { return ssh_userauth_agent(m_handle, nullptr); }, std::chrono::seconds(60));
    }

    int signWithFile(const KeyFile& file, const PublicKey& offered)
    {
        if (file.needsOpenSsh) {
            throw NeedsOpenSsh(tr("the cipher of %1").arg(file.path));
        }
        KeyHandle key = file.locked ? unlock(file) : file.load({});
        if (!key) {
            return SSH_AUTH_DENIED;
        }
        if (offered.isCertificate()) {
            ssh_pki_copy_cert_to_privkey(toLibssh(offered).get(), key.get());
        }
        return attempt([&] { return ssh_userauth_publickey(m_handle, nullptr, key.get()); });
    }

    KeyHandle unlock(const KeyFile& file)
    {
        for (;;) {
            const QString passphrase = m_dialogue.ask({Kind::Passphrase, m_settings.label, file.path});
            if (KeyHandle key = file.load(passphrase); key || passphrase.isEmpty()) {
                m_dialogue.confirmAnswers();
                return key;
            }
        }
    }

    LoginQuestion passwordQuestion() const
    {
        const QString complaint = keyComplaint();
        return {Kind::Password, m_settings.label, m_settings.accountOnRoute(),
                complaint.isEmpty() ? QString() : refusedLoginAdvice(), complaint};
    }

    int tryPassword()
    {
        int result = SSH_AUTH_DENIED;
        for (; result == SSH_AUTH_DENIED && m_secretTries < mostTriesOfASecret; ++m_secretTries) {
            const QByteArray password = m_dialogue.ask(passwordQuestion()).toUtf8();
            m_method.usedPassword = true;
            result = attempt([&] { return ssh_userauth_password(m_handle, nullptr, password.constData()); },
                             std::chrono::seconds(20));
        }
        m_secretTries = result == SSH_AUTH_DENIED ? m_secretTries : 0;
        return result;
    }

    int tryPrompts()
    {
        // Merely starting them can ring the user's phone, or count as a failed login.
        if (!m_dialogue.isAttended() && (m_isSecondFactor || !m_dialogue.hasKeptAnswer(passwordQuestion()))) {
            if (!m_isSecondFactor && isOpen("password")) {
                return SSH_AUTH_DENIED;
            }
            m_dialogue.ask({Kind::Attendance,
                            m_settings.label,
                            m_isSecondFactor ? tr("a second factor") : tr("a password or a code"),
                            {},
                            keyComplaint()});
        }
        const auto step = [this] {
            return attempt([this] { return ssh_userauth_kbdint(m_handle, nullptr, nullptr); },
                           std::chrono::seconds(90));
        };
        for (; m_secretTries < mostTriesOfASecret; ++m_secretTries) {
            int answered = 0;
            int result = step();
            for (; result == SSH_AUTH_INFO; result = step()) {
                answered += answerPrompts(m_secretTries > 0 && answered == 0);
            }
            if (result != SSH_AUTH_DENIED || answered == 0) {
                return result;
            }
        }
        return SSH_AUTH_DENIED;
    }

    int answerPrompts(bool afterRefusal)
    {
        const QString instruction = plainText(QByteArray(ssh_userauth_kbdint_getname(m_handle)) + '\n' +
                                              ssh_userauth_kbdint_getinstruction(m_handle));
        const int count = ssh_userauth_kbdint_getnprompts(m_handle);
        if (count == 0 && !instruction.isEmpty()) {
            m_dialogue.tell(Kind::Notice, instruction);
        }
        for (int index = 0; index < count; ++index) {
            char echo = 0;
            const QString prompt = plainText(ssh_userauth_kbdint_getprompt(m_handle, index, &echo));
            LoginQuestion question{Kind::Prompt,
                                   m_settings.label,
                                   prompt,
                                   instruction,
                                   afterRefusal ? tr("That answer was refused.") : QString(),
                                   echo != 0};
            if (echo == 0 && LoginDialogue::isPasswordPrompt(prompt)) {
                question = passwordQuestion();
                m_method.usedPassword = true;
            }
            ssh_userauth_kbdint_setanswer(m_handle, index, qUtf8Printable(m_dialogue.ask(question)));
        }
        return count;
    }

    QString keyComplaint() const
    {
        if (m_offered.isEmpty() || !m_method.keyFingerprint.isEmpty()) {
            return {};
        }
        for (const Identity& identity : m_offered) {
            if (const QDateTime end = identity.offered.expiresAt();
                end.isValid() && end < QDateTime::currentDateTime()) {
                return tr("Your certificate %1 expired on %2, so get a new one.")
                    .arg(identity.label, end.toString("yyyy-MM-dd HH:mm"));
            }
        }
        return tr("%1 refused the key for the user %2.").arg(m_settings.label, m_settings.user);
    }

    QString offers() const
    {
        QStringList labels;
        for (const Identity& identity : m_offered) {
            labels << identity.label;
        }
        return (QStringList(labels.isEmpty() ? 0 : 1, "Offered: " + labels.join(", ")) + m_identities.unusable)
            .join('\n');
    }

    Error refusal() const
    {
        if (m_secretTries == 0 && !keyComplaint().isEmpty()) {
            return {keyComplaint(), refusedLoginAdvice(), offers()};
        }
        if (m_secretTries == 0 && m_offered.isEmpty() && isOpen("publickey")) {
            return {tr("There is no SSH key to log in to %1 with.").arg(m_settings.label),
                    tr("Edit the host and choose a Key file (--key), or add a key to your agent."), offers()};
        }
        return {tr("%1 refused the login of the user %2.").arg(m_settings.label, m_settings.user),
                tr("Check the user name and what you typed, and that your reservation of the machine has not ended."),
                offers()};
    }

    const SshSession& m_session;
    ssh_session m_handle;
    const SshSettings& m_settings;
    LoginDialogue& m_dialogue;
    const Identities m_identities;
    std::deque<Identity> m_untried;
    QList<Identity> m_offered;
    std::unique_ptr<AgentRelay> m_agent;
    LoginMethod m_method;
    int m_secretTries = 0;
    bool m_isSecondFactor = false;
    bool m_hasOffered = false;
};

} // namespace

LoginMethod logIn(const SshSession& session, LoginDialogue& dialogue)
{
    return Login(session, dialogue).run();
}

QString refusedLoginAdvice()
{
    return tr("Check the user name, that the key is in ~/.ssh/authorized_keys on the host, and that your reservation "
              "of the machine has not ended.");
}

} // namespace rockyard
