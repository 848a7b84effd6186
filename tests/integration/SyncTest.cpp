#include "tests/integration/Launches.h"
#include "tests/support/Sshd.h"
#include "tests/unit/FolderContents.h"

#include <QDir>
#include <QElapsedTimer>
#include <QRandomGenerator>

#include <csignal>
#include <set>

namespace rockyard {

class LabSync : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabSync() : LaunchingHost(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Engines, LabSync, testing::Values("mi300x", "radeon"), hostAsName);

TEST_P(LabSync, WorkStartsInTheCopyAndItsFilesComeBack)
{
    const std::string code = path("my code").toStdString();
    putFile(code + "/train.sh", "echo first");
    const lab::Outcome ran = cli({"run", slimImage, "--host", host, "--sync", code.c_str(), "--", "sh", "train.sh"});
    EXPECT_EQ(ran.out, "first\n") << ran.err.toStdString();
    ASSERT_TRUE(exitsWith(launch(slimImage, {"--sync", code.c_str()}), 0));
    putFile(code + "/train.sh", "mkdir /tmp/out; echo second $(cat /tmp/in/train.sh | wc -l) >/tmp/out/loss");
    EXPECT_TRUE(exitsWith(
        cli({"files", "put", (code + "/train.sh").c_str(), "--host", host, "--container", unique, "--to", "/tmp/in"}),
        0));
    EXPECT_TRUE(exitsWith(shell("sh train.sh"), 0));
    EXPECT_TRUE(
        exitsWith(cli({"files", "get", "/tmp/out", "--host", host, "--container", unique, "--to", path("back")}), 0));
    EXPECT_EQ(contentsOf(path("back").toStdString())["out/loss"], "second 0\n");
}

/// The host is an sshd of the test's own with a small disk, so both folders can be read here.
class LabSyncFaults : public testing::Test, public lab::Desktop {
protected:
    LabSyncFaults()
    {
        configureSsh(m_sshd.block("desktop") + "Host *");
        addHost("desktop");
        putFile(m_mine + "/always", "there");
    }

    void playRound(int round)
    {
        for (int edit = 0; edit < 8; ++edit) {
            const std::string file = m_mine + '/' + anyPath();
            if (m_random.bounded(4) == 0) {
                std::filesystem::remove(file);
            } else {
                putFile(file, std::to_string(round) + std::string(m_random.bounded(30'000), 'x'));
            }
        }
        const auto before = contentsOf(m_mine);
        const int fault = m_random.bounded(3);
        if (fault == 2) {
            putFile(m_filler, std::string(5'000'000, 'x'));
            std::filesystem::resize_file(m_filler,
                                         std::filesystem::file_size(m_filler) - m_random.bounded(8192, 100'000));
        }
        const auto sync = startCli(arguments());
        // The work on the host comes last.
        sync->waitForFinished(static_cast<int>(m_usualMilliseconds * (0.5 + m_random.bounded(0.6))));
        editOnHost(round);
        if (fault == 0) {
            sync->kill();
        } else if (fault == 1) {
            m_sshd.signalSessions(SIGKILL);
        }
        m_broken += lab::finish(*sync).out.contains(R"("sent")") ? 0 : 1;
        std::filesystem::remove(m_filler);
        EXPECT_TRUE(contentsOf(m_mine) == before);
    }

    void expectRightEnd()
    {
        QElapsedTimer clock;
        clock.start();
        const lab::Outcome outcome = cli(arguments());
        m_usualMilliseconds = static_cast<double>(clock.elapsed());
        auto wanted = contentsOf(m_mine);
        auto found = contentsOf(m_theirs);
        QJsonArray kept;
        QStringList settling;
        for (const auto& [file, mark] : std::exchange(m_marks, {})) {
            EXPECT_NE(found[file].find(mark), std::string::npos) << file;
            kept << file.c_str();
            settling << "--use-mine" << file.c_str();
            wanted[file] = found[file];
        }
        EXPECT_TRUE(exitsWith(outcome, kept.isEmpty() ? 0 : 1));
        EXPECT_EQ(outcome.json()["kept"], kept);
        EXPECT_TRUE(found == wanted);
        EXPECT_TRUE(kept.isEmpty() || exitsWith(cli(arguments() + settling), 0));
        EXPECT_TRUE(eventually(
            [this] { return QDir(m_theirs.c_str()).entryList({".rockyard-*"}, QDir::Dirs | QDir::Hidden).isEmpty(); }));
    }

    int broken() const { return m_broken; }

private:
    QStringList arguments() const
    {
        return {"files", "sync", m_mine.c_str(), "--host", "desktop", "--to", m_theirs.c_str(), "--json"};
    }
    std::string anyPath() { return QString("d%1/f%2").arg(m_random.bounded(4)).arg(m_random.bounded(6)).toStdString(); }

    void editOnHost(int round)
    {
        const std::string file = anyPath();
        const std::string mark = "edit " + std::to_string(round);
        if (QFile there((m_theirs + '/' + file).c_str()); round % 3 == 0 &&
                                                          there.open(QIODevice::Append | QIODevice::ExistingOnly) &&
                                                          there.write(mark.c_str()) > 0 && there.flush()) {
            m_marks[file] = mark;
        }
    }

    lab::Sshd m_sshd{*this};
    const QTemporaryDir m_disk{"/run/sync-disk/"};
    const std::string m_mine = path("code").toStdString();
    const std::string m_theirs = m_disk.filePath("copy").toStdString();
    const std::string m_filler = m_disk.filePath("filler").toStdString();
    QRandomGenerator m_random{16};
    std::map<std::string, std::string> m_marks;
    double m_usualMilliseconds = 0;
    int m_broken = 0;
};

TEST_F(LabSyncFaults, NoEditIsLostAndTheNextSyncEndsRight)
{
    for (int round = 0; round <= 100 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        if (round > 0) {
            playRound(round);
        }
        if (round % 10 == 0) {
            expectRightEnd();
        }
    }
    EXPECT_GT(broken(), 20);
}

} // namespace rockyard
