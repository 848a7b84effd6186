#include "tests/support/Sshd.h"

#include "core/base/Descriptor.h"
#include "core/base/Files.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QMessageAuthenticationCode>
#include <QThread>
#include <QtEndian>

#include <csignal>
#include <netinet/in.h>
#include <stdexcept>

namespace rockyard::lab {
namespace {

void awaitStart(const std::function<bool()>& hasStarted)
{
    for (const QDeadlineTimer deadline(std::chrono::seconds(30)); !hasStarted(); QThread::msleep(10)) {
        if (deadline.hasExpired()) {
            throw std::runtime_error("A test's server did not start.");
        }
    }
}

// Suites run side by side, so the kernel picks it.
int freePort()
{
    const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    if (probe.get() < 0 || bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size) != 0 ||
        getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0) {
        throw std::runtime_error("There is no free port.");
    }
    return ntohs(address.sin_port);
}

} // namespace

Sshd::Sshd(const Desktop& desktop, const QString& settings)
    : m_port(freePort()), m_logPath(desktop.write("sshd-log" + port(), {}))
{
    const QString rest = "\nListenAddress 127.0.0.1:%1\nHostKey %2\nPidFile none\nStrictModes no\nLogLevel VERBOSE\n"
                         "PasswordAuthentication no\nKbdInteractiveAuthentication no\n";
    const QString config = desktop.write("sshd-config" + port(), settings + rest.arg(port(), file("refused-key")));
    desktop.write("known_hosts",
                  readTextFile(desktop.path("known_hosts")) + QString("[127.0.0.1]:%1 %2\n").arg(port(), hostKey()));
    m_process.start("/usr/sbin/sshd", {"-D", "-f", config, "-E", m_logPath});
    awaitStart([this] { return log().contains("Server listening"); });
}

Sshd::~Sshd()
{
    m_process.terminate();
    m_process.waitForFinished();
}

QString Sshd::block(const QString& alias) const
{
    return QString("Host %1\n HostName 127.0.0.1\n Port %2\nHost *\n").arg(alias, port());
}

QString Sshd::log() const
{
    return readTextFile(m_logPath);
}

std::vector<pid_t> Sshd::signalSessions(int signal) const
{
    std::vector<pid_t> sessions;
    for (QStringList parents{QString::number(m_process.processId())}; !parents.isEmpty();) {
        parents = runProgram({"pgrep", "-P", parents.join(','), "^sshd"}).out.split('\n', Qt::SkipEmptyParts);
        std::ranges::transform(parents, std::back_inserter(sessions), [](const QString& id) { return id.toInt(); });
    }
    std::ranges::for_each(sessions, [signal](pid_t session) { kill(session, signal); });
    return sessions;
}

std::vector<pid_t> Sshd::signalAll(int signal) const
{
    std::vector<pid_t> processes = signalSessions(signal);
    kill(processes.emplace_back(m_process.processId()), signal);
    return processes;
}

void Sshd::restart()
{
    signalAll(SIGKILL);
    m_process.waitForFinished();
    QFile::resize(m_logPath, 0);
    m_process.start();
    awaitStart([this] { return log().contains("Server listening"); });
}

QString Sshd::hostKey()
{
    return readTextFile(file("refused-key.pub")).trimmed();
}

Agent::Agent(const Desktop& desktop, const QStringList& keyFiles)
{
    const QString socket = desktop.path("agent");
    m_process.start("ssh-agent", {"-D", "-a", socket});
    qputenv("SSH_AUTH_SOCK", socket.toUtf8());
    awaitStart([&] { return runProgram(QStringList{"ssh-add"} + keyFiles).status == 0; });
}

Agent::~Agent()
{
    qunsetenv("SSH_AUTH_SOCK");
    m_process.terminate();
    m_process.waitForFinished();
}

QString makeKey(const Desktop& desktop, const QString& name, const QStringList& options)
{
    runProgram(QStringList{"ssh-keygen", "-q", "-N", "", "-C", name, "-f", desktop.path(name)} + options);
    return desktop.path(name);
}

QString fingerprintOf(const QString& keyFile)
{
    return runProgram({"ssh-keygen", "-l", "-f", keyFile}).out.section(' ', 1, 1);
}

// HOTP, by RFC 4226. The count is in a file, since it lasts as long as the lab.
QString nextCode(const QString& user)
{
    const QString counter = file("codes-" + user);
    const quint64 used = QFileInfo::exists(counter) ? readTextFile(counter).toULongLong() : 0;
    writeFile(counter, QByteArray::number(used + 1));
    QByteArray message(8, 0);
    qToBigEndian(used, message.data());
    const QByteArray hash = QMessageAuthenticationCode::hash(message, "12345678901234567890", QCryptographicHash::Sha1);
    const quint32 number = qFromBigEndian<quint32>(hash.constData() + (hash.back() & 15)) & 0x7fffffffU;
    return QString::number(number % 1'000'000).rightJustified(6, '0');
}

} // namespace rockyard::lab
