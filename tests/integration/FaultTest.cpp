#include "core/base/Files.h"
#include "core/store/Database.h"
#include "tests/integration/Builds.h"
#include "tests/support/Sshd.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QScopeGuard>

#include <csignal>

namespace rockyard {

/// The real window and the CLI follow builds through an sshd that the test maltreats. It serves the Podman host
/// itself, and is the jump host of the two others.
class LabFaults : public testing::Test, public lab::Desktop {
protected:
    LabFaults()
    {
        configureSsh(m_sshd.block("desktop") + "Host mi300x mi210\n ProxyJump desktop\nHost *");
        m_window.setProgram(QCoreApplication::applicationDirPath() + "/../bin/rockyard");
        m_window.setArguments({"-platform", "offscreen"});
        m_window.setStandardErrorFile(QProcess::nullDevice());
    }

    /// Harasses a build while it prints, lets it end by `ending`, and compares the logs.
    void harass(const QString& host, const QString& ending, const QString& state)
    {
        constexpr int faultsForEachBuild = 34;
        const Gate gate;
        addHost(host);
        const QString chatter = R"(for n in $(seq 9); do printf "\033[3${n}m$n é\377\r"; sleep 0.1; seq $n; done)";
        const QString step = "until " + gate.isOpen() + "; do " + chatter + "; done; seq 70000; " + ending;
        const QString recipe =
            write("r.yaml", "format: 1\nname: harassed\nbase: lab/python:12\nrun:\n  - |\n    " + step);
        m_id = cli({"build", recipe, "--host", host, "--detach"}).out.trimmed();
        write("window.ini", "[General]\nwatchedBuild=" + m_id);
        const auto follower = startCli({"job", "logs", m_id, "--follow"});
        m_window.start();
        const auto closeWindow = qScopeGuard([this] { killWindow(); });
        ASSERT_TRUE(follower->waitForReadyRead(120'000));
        const Database database(path({}));
        const auto stateNow = [&] { return stateName(database.job(m_id).value_or(Job()).state); };
        for (int fault = 0; fault < faultsForEachBuild; ++fault) {
            // So that each fault meets a window that is following.
            const qint64 before = QFileInfo(copyPath()).size();
            ASSERT_TRUE(
                eventually([&] { return !follower->waitForFinished(0) && QFileInfo(copyPath()).size() > before; },
                           behindOthers, 10))
                << fault;
            ASSERT_EQ(stateNow(), "running");
            causeFault(host == "mi210" && fault == 0);
        }
        if (state == "interrupted") {
            lab::onHost(host, QString("kill -s KILL -- -$(cut -d' ' -f1 %1/process)").arg(jobFolder(m_id)));
        }
        gate.open();
        m_sshd.signalSessions(SIGKILL);

        follower->waitForFinished(200'000);
        ASSERT_TRUE(eventually([&] { return stateNow() == state; }, behindOthers)) << stateNow().toStdString();
        const QString onHost = lab::onHost(host, QString("sha256sum <%1/log").arg(jobFolder(m_id))).left(64);
        const auto hashOf = [](const QByteArray& bytes) {
            return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
        };
        const QByteArray followed = follower->readAllStandardOutput();
        EXPECT_EQ(hashOf(followed), onHost) << follower->readAllStandardError().toStdString();
        EXPECT_TRUE(state == "interrupted" || followed.contains("70000\n"));
        QFile copy(copyPath());
        ASSERT_TRUE(eventually([&] { return copy.size() >= followed.size(); }, behindOthers) &&
                    copy.open(QIODevice::ReadOnly));
        EXPECT_EQ(hashOf(copy.readAll()), onHost);
    }

    int faults = 0;

private:
    QString copyPath() const { return path("build-logs/" + m_id + ".log"); }

    void killWindow()
    {
        m_window.kill();
        m_window.waitForFinished();
    }

    void causeFault(bool freezeUntilGivenUp)
    {
        const int kind = m_random.bounded(8);
        QThread::msleep(m_random.bounded(60));
        if (freezeUntilGivenUp || kind < 2) {
            const std::vector<pid_t> frozen = m_sshd.signalAll(SIGSTOP);
            QThread::msleep(freezeUntilGivenUp ? 14'000 : m_random.bounded(50, 400));
            std::ranges::for_each(frozen, [](pid_t process) { kill(process, SIGCONT); });
        } else if (kind < 4) {
            killWindow();
            m_window.start();
        } else if (kind < 5) {
            m_sshd.restart();
        } else {
            m_sshd.signalSessions(SIGKILL);
        }
        ++faults;
    }

    lab::Sshd m_sshd{*this};
    QProcess m_window;
    QRandomGenerator m_random{2026};
    QString m_id;
};

TEST_F(LabFaults, NoByteIsLostOrRepeatedAndEveryStateIsRight)
{
    harass("mi300x", "true", "succeeded");
    harass("mi210", "true", "interrupted");
    harass("desktop", "exit 3", "failed");
    EXPECT_GE(faults, 100);
}

} // namespace rockyard
