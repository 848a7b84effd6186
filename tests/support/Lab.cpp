#include "tests/support/Lab.h"

#include "core/base/Files.h"

#include <QCoreApplication>

#include <stdexcept>

namespace rockyard::lab {
namespace {

QString cliPath()
{
    return QCoreApplication::applicationDirPath() + "/../bin/rockyard-cli";
}

QString outputOf(const Outcome& outcome)
{
    if (outcome.status != 0) {
        throw std::runtime_error("A test's helper command failed: " + outcome.err.toStdString());
    }
    return outcome.out.trimmed();
}

} // namespace

Outcome finish(QProcess& process)
{
    constexpr int longestBuildMilliseconds = 900'000;
    process.closeWriteChannel();
    process.waitForFinished(longestBuildMilliseconds);
    const bool exited = process.error() != QProcess::FailedToStart && process.state() == QProcess::NotRunning &&
                        process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome runProgram(const QStringList& words, const QByteArray& input)
{
    QProcess process;
    process.start(words.front(), words.mid(1));
    process.write(input);
    return finish(process);
}

QString file(const QString& name)
{
    if (qEnvironmentVariableIsEmpty("ROCKYARD_LAB")) {
        throw std::runtime_error("This test needs the lab. Run it with ctest, or with 'tests/lab/lab run'.");
    }
    return qEnvironmentVariable("ROCKYARD_LAB") + '/' + name;
}

QString onHost(const QString& host, const QString& script)
{
    const QString output = outputOf(runProgram({"ssh", "-F", file("aliases"), "-i", file("key"), "-o",
                                                "UserKnownHostsFile=" + file("known_hosts"), host, "sh"},
                                               script.toUtf8()));
    return output.section('\n', 1); // After the login's greeting.
}

QString commitOf(const QString& ref)
{
    return outputOf(runProgram({"git", "ls-remote", opsRepository, ref})).section('\t', 0, 0);
}

void push(const QString& revision, const QString& ref)
{
    runProgram({"sh", "-c", R"(cd $(mktemp -d) && git clone -q "$1" . && git push -q -f origin "$2:$3")", "sh",
                opsRepository, revision, ref});
}

// The space in the name keeps every test honest about paths.
Desktop::Desktop(Trust trust) : m_folder(file("home of XXXXXX"))
{
    write("known_hosts", trust == Trust::LabHosts ? readTextFile(file("known_hosts")) : QString());
    write("ssh_config",
          readTextFile(file("aliases")) +
              QString("Host *\n IdentityFile %1\n UserKnownHostsFile \"%2\"\n").arg(file("key"), path("known_hosts")));
    qputenv("ROCKYARD_HOME", m_folder.path().toUtf8());
    qputenv("ROCKYARD_SSH_CONFIG", path("ssh_config").toUtf8());
}

QString Desktop::write(const QString& name, const QString& content) const
{
    writeFile(path(name), content.toUtf8());
    return path(name);
}

void Desktop::configureSsh(const QString& lines) const
{
    write("ssh_config", lines + '\n' + readTextFile(path("ssh_config")));
}

Outcome Desktop::cli(const QStringList& arguments, const QByteArray& input)
{
    return runProgram(QStringList{cliPath()} + arguments, input);
}

std::unique_ptr<QProcess> Desktop::startCli(const QStringList& arguments)
{
    auto process = std::make_unique<QProcess>();
    process->start(cliPath(), arguments);
    return process;
}

void Desktop::addHost(const QString& name)
{
    if (name != "local") {
        // Tests run side by side, and must not queue behind each other.
        outputOf(cli({"host", "add", name, name, "--builds-at-once", "100"}));
    }
}

} // namespace rockyard::lab
