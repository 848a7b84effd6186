#include "core/remote/OpenSshMaster.h"

#include "core/base/Files.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/base/Task.h"
#include "core/remote/KeyFile.h"
#include "core/remote/KnownHosts.h"
#include "core/remote/SshLogin.h"

#include <QRegularExpression>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

namespace rockyard {
namespace {

QString runtimeFolder()
{
    const QString folder = qEnvironmentVariable("XDG_RUNTIME_DIR");
    return QFileInfo(folder).isWritable() ? folder : QDir::tempPath();
}

QStringList masterOptions(const SshSettings& settings, bool mayStartPrompts)
{
    // The keep-alives give up after 12 s of silence. The rest undoes what a terminal's ssh may be set up to do.
    QStringList options{"ServerAliveInterval=3",
                        "ServerAliveCountMax=3",
                        "ControlMaster=yes",
                        "ControlPersist=no",
                        "ClearAllForwardings=yes",
                        "RemoteCommand=none",
                        "PermitLocalCommand=no",
                        "ForkAfterAuthentication=no",
                        "LogLevel=INFO",
                        "FingerprintHash=sha256",
                        "BatchMode=no",
                        QString("ConnectTimeout=%1").arg(settings.connectSeconds)};
    if (settings.strictHostKeyChecking == "false") {
        options << "StrictHostKeyChecking=accept-new";
    }
    if (!mayStartPrompts) {
        options << "KbdInteractiveAuthentication=no";
    }
    QStringList words;
    for (const QString& option : options) {
        words << "-o" << option;
    }
    return words;
}

bool opensKey(const QString& path, const QString& passphrase)
{
    try {
        return KeyFile::read(path).load(passphrase) != nullptr;
    } catch (const Error&) {
        return false;
    }
}

LoginQuestion questionOf(const QString& prompt, const SshSettings& settings)
{
    using Kind = LoginQuestion::Kind;
    static const QRegularExpression hostKey(
        R"(\AThe authenticity of host '([^ ']+)[\s\S]*?(\S+) key fingerprint is:? (SHA256:[\w+/]+))");
    static const QRegularExpression passphrase(R"(\AEnter passphrase for key '(.*)':\z)");
    // ssh starts each of a host's prompts with the account, so no host can pass one off as ssh's own.
    static const QRegularExpression relayed(R"(\A\((\S+)\) ([\s\S]*)|\A(\S+)'s (password:)\z)");
    if (const QRegularExpressionMatch match = hostKey.match(prompt); match.hasMatch()) {
        return {Kind::HostKey, match.captured(1) == settings.knownHostsName ? settings.label : match.captured(1),
                match.captured(3), match.captured(2)};
    }
    if (const QRegularExpressionMatch match = passphrase.match(prompt); match.hasMatch()) {
        // ssh cuts a long path short.
        const auto whole = std::ranges::find_if(
            settings.identityFiles, [&](const QString& path) { return path.left(100) == match.captured(1); });
        return {Kind::Passphrase, settings.label, whole == settings.identityFiles.end() ? match.captured(1) : *whole};
    }
    const QRegularExpressionMatch match = relayed.match(prompt);
    if (match.hasMatch() && LoginDialogue::isPasswordPrompt(match.captured(2) + match.captured(4))) {
        const QString account = match.captured(1) + match.captured(3);
        const bool isTarget = account == settings.user + '@' + settings.hostName;
        return {Kind::Password, settings.label, isTarget ? settings.accountOnRoute() : account};
    }
    return {Kind::Prompt, settings.label, prompt};
}

} // namespace

OpenSshMaster::OpenSshMaster(const SshSettings& settings, LoginDialogue& dialogue)
    : m_folder(runtimeFolder() + "/rockyard-XXXXXX")
{
    const Descriptor questions = makeFifo("questions");
    const Descriptor answers = makeFifo("answers");
    // Merely starting a host's prompts can ring the user's phone.
    const bool mayStartPrompts =
        dialogue.isAttended() ||
        dialogue.hasKeptAnswer({LoginQuestion::Kind::Password, settings.label, settings.accountOnRoute()});
    start(settings, mayStartPrompts);
    const auto patience = std::chrono::seconds(dialogue.isAttended() ? 120 : settings.connectSeconds + 2);
    QByteArray received;
    const SilentWait wait;
    for (auto deadline = Clock::now() + patience; !QFileInfo::exists(socketPath());) {
        wait.check(dialogue.stop());
        if (!isRunning() || Clock::now() > deadline) {
            collectComplaint();
            if (m_complaint.contains("Too many authentication failures")) {
                dialogue.forgetKeptPasswords();
            }
            if (!mayStartPrompts && settings.methods.contains("keyboard-interactive") &&
                m_complaint.contains("keyboard-interactive)")) {
                dialogue.ask({LoginQuestion::Kind::Attendance, settings.label, tr("a password or a code")});
            }
            throwFailure(settings);
        }
        pollfd readable{questions.get(), POLLIN, 0};
        poll(&readable, 1, 10);
        std::array<char, 4096> buffer{};
        received.append(buffer.data(), std::max<ssize_t>(read(questions.get(), buffer.data(), buffer.size()), 0));
        while (received.count('\0') >= 2) {
            const QByteArrayList fields = received.split('\0');
            received.remove(0, fields[0].size() + fields[1].size() + 2);
            const QByteArray reply = answer(fields[0], plainText(fields[1]), settings, dialogue).toUtf8();
            if (write(answers.get(), reply.constData(), reply.size()) < 0) {
                throwSystemError(tr("answer ssh"));
            }
            deadline = Clock::now() + patience;
        }
    }
    dialogue.confirmAnswers();
}

Descriptor OpenSshMaster::makeFifo(const QString& name) const
{
    const QByteArray path = m_folder.filePath(name).toUtf8();
    if (!m_folder.isValid() || mkfifo(path.constData(), 0600) != 0) {
        throwSystemError(tr("make a temporary folder for ssh"));
    }
    return Descriptor(open(path.constData(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
}

void OpenSshMaster::start(const SshSettings& settings, bool mayStartPrompts)
{
    const QString helper = m_folder.filePath("askpass");
    writeFile(helper, hostScript("remote/askpass").toUtf8());
    QFile::setPermissions(helper, QFile::ReadOwner | QFile::ExeOwner);
    const QStringList words =
        QStringList{"sh", "-c", hostScript("remote/ssh-master"), "sh", m_folder.path(), "ssh", "-N",
                    "-T", "-S", socketPath().replace('%', "%%")} +
        masterOptions(settings, mayStartPrompts) + settings.sshArguments;
    auto [ours, theirs] = socketPair();
    const bool hasProxy = !settings.proxyCommand.isEmpty() || !settings.proxyJump.isEmpty();
    m_process = std::make_unique<ChildProcess>((hasProxy ? withLoginPath() : QByteArray()) + "exec " +
                                                   shellJoin(words).toUtf8(),
                                               std::array{theirs.get(), theirs.get(), theirs.get()});
    m_lifeline = std::move(ours);
    m_folder.setAutoRemove(false); // The script removes it, also after a crash.
}

bool OpenSshMaster::isRunning()
{
    const std::scoped_lock lock(m_mutex);
    return !m_process->exitStatus();
}

void OpenSshMaster::collectComplaint()
{
    QFile log(m_folder.filePath("log"));
    m_complaint = log.open(QIODevice::ReadOnly) ? log.read(20'000) : QByteArray();
}

QString OpenSshMaster::answer(const QString& style, const QString& prompt, const SshSettings& settings,
                              LoginDialogue& dialogue)
{
    if (style == "none") {
        dialogue.ask({LoginQuestion::Kind::Attendance, settings.label, tr("your security key")});
        dialogue.tell(LoginQuestion::Kind::Notice, prompt);
        return {};
    }
    const LoginQuestion question = questionOf(prompt, settings);
    const QString text = dialogue.ask(question);
    // A jump host's ssh and the host's own each ask for the same key, and that is no sign of a wrong answer.
    if (question.kind == LoginQuestion::Kind::Passphrase && opensKey(question.subject, text)) {
        dialogue.confirmAnswers();
    }
    m_usedPassword = m_usedPassword || question.kind == LoginQuestion::Kind::Password;
    return (question.kind == LoginQuestion::Kind::HostKey ? question.subject : text.section('\n', 0, 0)) + '\n';
}

void OpenSshMaster::throwFailure(const SshSettings& settings) const
{
    static const QRegularExpression removal(R"(ssh-keygen -f .* -R .*)");
    const QString said = plainText(m_complaint);
    const QString detail = said.section('\n', -6);
    if (said.contains("IDENTIFICATION HAS CHANGED")) {
        const QString named = removal.match(said).captured();
        throw changedHostKey(
            settings.label, named.isEmpty() ? shellJoin({"ssh-keygen", "-R", settings.knownHostsName}) : named, detail);
    }
    if (said.contains("Host key verification failed") || said.contains("revoked")) {
        throw Error(tr("OpenSSH refuses the host key of %1.").arg(settings.label),
                    tr("Check your known_hosts files, and ask the host's administrator about its key."), detail);
    }
    static const QRegularExpression beforeTheLogin("UNKNOWN|kex_exchange_identification|booting up");
    const bool hungUp = said.contains("Connection closed by") && !said.contains(beforeTheLogin);
    if (hungUp || said.contains("Permission denied") || said.contains("Too many authentication failures")) {
        throw Error(tr("%1 refused the login of the user %2.").arg(settings.label, settings.user), refusedLoginAdvice(),
                    detail);
    }
    throw Unreachable(tr("Can't reach %1 at %2.").arg(settings.label, settings.endpoint()),
                      tr("Check the address, your network or VPN, and that 'ssh' reaches it in a terminal."), detail);
}

} // namespace rockyard
