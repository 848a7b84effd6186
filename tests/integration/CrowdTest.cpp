#include "core/base/Files.h"
#include "tests/integration/Runs.h"
#include "tests/support/Sshd.h"

#include <QRandomGenerator>

#include <csignal>

namespace rockyard {

/// Three users share a host's GPUs, through an sshd that the test maltreats. tests/long/runs starts this.
class LabCrowd : public testing::Test, public RunningHost {
protected:
    LabCrowd() : RunningHost("east")
    {
        configureSsh(m_sshd.block("desktop") + "Host east\n ProxyJump desktop\nHost *");
        cli({"host", "add", "ben", "sudoer@east", "--sudo"});
        cli({"host", "add", "cleo", "proxied@east"});
        lab::onHost(host, "mkdir -m 777 /tmp/" + unique);
    }

    /// Submits and follows that sweep, until a fault ends the command.
    void submitUnderFire(const QStringList& numbers)
    {
        // The containers themselves are the witnesses: each marks the devices that it has.
        const QString script = R"(cd /dev/dri; for gpu in *; do mkdir /held/$gpu || touch /held/twice; done
            seq $N $((N + 50)); ls | wc -l >$ROCKYARD_OUTPUT/gpus-$N; sleep 0.$((N % 7)); for gpu in *; do rmdir /held/$gpu; done)";
        const int gpus = std::array{1, 1, 1, 2, 2, 3, 4}.at(m_random.bounded(7));
        const QStringList options{"--gpus", QString("free:%1").arg(gpus), "--mount", "/tmp/" + unique + ":/held",
                                  "--each", "N=" + numbers.join(',')};
        const auto command =
            startCli(submitting(script, options, QStringList{"east", "ben", "cleo"}[m_random.bounded(3)]));
        command->waitForFinished(m_random.bounded(300, 4000));
        if (m_random.bounded(2) == 0) {
            m_sshd.signalSessions(SIGKILL);
            command->waitForFinished(300);
        }
        command->kill();
        const QString said = lab::finish(*command).err;
        if (said.contains("Submitted ")) {
            promised += QSet(numbers.begin(), numbers.end());
        }
        for (const QString& number : numbers) {
            wanted[number] = gpus;
        }
    }

    static QList<QJsonObject> runs()
    {
        QList<QJsonObject> found;
        for (const auto& job : cli({"job", "list", "--json"}).json().array()) {
            if (job.toObject().value("each").toObject().contains("N") &&
                compactJson(job.toObject()).contains("/held")) {
                found << job.toObject();
            }
        }
        return found;
    }

    QSet<QString> promised;
    QMap<QString, int> wanted;

private:
    lab::Sshd m_sshd{*this};
    QRandomGenerator m_random{2027};
};

TEST_F(LabCrowd, NoGpuIsHeldTwiceAndNoRunLineOrOutputIsLost)
{
    int next = 0;
    int faults = 0;
    while (next < 200 || runs().size() < 200) {
        QStringList numbers;
        for (int count = 1 + faults++ % 5; count > 0; --count) {
            numbers << QString::number(next++);
        }
        submitUnderFire(numbers);
    }
    const auto allHaveEnded = [] {
        return std::ranges::all_of(runs(), [](const QJsonObject& run) { return run["finishedAt"].isString(); });
    };
    ASSERT_TRUE(eventually(allHaveEnded, std::chrono::minutes(20), 3000));
    EXPECT_EQ(lab::onHost(host, "ls /tmp/" + unique), "");
    const QList<QJsonObject> all = runs();
    for (const QJsonObject& run : all) {
        const QString id = run["id"].toString();
        const QString number = run["each"]["N"].toString();
        promised.remove(number);
        EXPECT_EQ(run["state"], "succeeded") << id.toStdString();
        EXPECT_EQ(cli({"job", "logs", id}).out,
                  lab::runProgram({"seq", number, QString::number(number.toInt() + 50)}).out);
        cli({"job", "fetch", id, "--to", path("out")});
        EXPECT_EQ(readTextFile(path("out/gpus-" + number)).toInt(), wanted[number]);
    }
    EXPECT_EQ(promised.values().join(' '), "");
    std::cout << all.size() << " runs, " << faults << " faults\n";
}

} // namespace rockyard
