#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "tests/integration/Launches.h"

#include <QScopeGuard>

// What differs on Docker as version 29 installs itself, on Podman 5, and on a current Slurm.
namespace rockyard {

class LabCurrentEngine : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabCurrentEngine() : LaunchingHost(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Engines, LabCurrentEngine, testing::Values("docker28", "podman5"), hostAsName);

TEST_P(LabCurrentEngine, StepsChecksAndContainersGetAllTheOpenFilesOfTheHost)
{
    const QString most = lab::onHost(host, "n=$(ulimit -H -n); echo $((n < 1048576 ? n : 1048576))");
    const lab::Outcome built = build("run: ['ulimit -n >/files']\ncheck: ['test $(ulimit -n) = " + most + "']");
    ASSERT_TRUE(exitsWith(built, 0));
    EXPECT_FALSE(built.err.contains("UndefinedVar:"));
    EXPECT_EQ(run(tag(), "cat /files; ulimit -n").out, most + '\n' + most + '\n');
    ASSERT_TRUE(exitsWith(launch(tag()), 0));
    EXPECT_EQ(shell("ulimit -n").out.trimmed(), most);
}

TEST_P(LabCurrentEngine, ARegistrysRefusalsAreToldApart)
{
    const auto refusal = [this](const QString& base) {
        return build({}, {}, base).json()["error"]["summary"].toString();
    };
    EXPECT_TRUE(mentions(refusal("127.0.0.1:22250/none:1"), {"the registry has no such image"}));
    EXPECT_TRUE(mentions(refusal("127.0.0.1:22252/403/x"), {"refuses this host (status 403)"}));
    // Podman would try again for longer than the check waits.
    if (host == "docker28") {
        EXPECT_TRUE(mentions(refusal("127.0.0.1:22252/429/x"), {"limiting how much"}));
    }
}

TEST(LabCurrentHost, APodmanUserWithoutSubordinateIdsIsToldSo)
{
    const HostUnderTest lab("mi300x");
    const QString image = "127.0.0.1:22250/" + lab.unique;
    lab.engine(QString("tag %1 %2 && docker push -q %2").arg(slimImage, image));
    lab::Desktop::cli({"host", "add", "new", "outsider@podman5"});
    const lab::Outcome probed = lab::Desktop::cli({"host", "probe", "new", "--json"});
    EXPECT_TRUE(mentions(probed.out, {"subordinate-ids", "user=outsider"}));
    EXPECT_TRUE(
        mentions(lab::Desktop::cli({"image", "pull", image, "--host", "new"}).err, {"too few subordinate ids"}));
    lab::Desktop::addHost("podman5");
    EXPECT_FALSE(lab::Desktop::cli({"host", "probe", "podman5", "--json"}).out.contains("subordinate-ids"));
}

TEST(LabCurrentHost, AShellThatAStartUpFileSwapsAndAClosedHomeAreNamedAsTheCause)
{
    const HostUnderTest lab("docker28");
    lab::Desktop::cli({"host", "edit", "docker28", "--address", "switcher@docker28"});
    EXPECT_TRUE(mentions(lab::Desktop::cli({"host", "probe", "docker28"}).err, {"starts another shell", "~/.bashrc"}));
    lab::Desktop::cli({"host", "edit", "docker28", "--address", "homeless@docker28", "--job-folder", "/tmp/jobs"});
    EXPECT_TRUE(mentions(lab.build({}).err, {"your home there can't be written to", "~/.local/state/rockyard"}));
}

TEST(LabCurrentHost, ASpecificationThatIsStaleOrOfAnotherKindLeavesTheGpusToDockersHook)
{
    const HostUnderTest lab("cramped");
    const auto passedBy = [&lab] {
        EXPECT_EQ(lab.run(slimImage, listOpenDevices, {"--gpus", "0"}).out, "nvidia0 ");
        return lab.run(slimImage, "true", {"--gpus", "0", "--print"}).out;
    };
    EXPECT_TRUE(mentions(passedBy(), {"--device nvidia.com/gpu=GPU-aaaa"}));
    lab::onHost("cramped", "cp /etc/cdi/nvidia.yaml ~/nvidia.yaml");
    const auto edit = [](const QString& script) {
        lab::onHost("cramped",
                    "sed '" + script + "' ~/nvidia.yaml >/etc/cdi/new && mv -f /etc/cdi/new /etc/cdi/nvidia.yaml");
    };
    const auto restore = qScopeGuard([&edit] { edit({}); });
    edit("s,hostPath: /usr/bin/nvidia-smi,hostPath: /usr/lib/libcuda.so.550,");
    EXPECT_TRUE(mentions(passedBy(), {"--gpus"}));
    edit("s,nvidia.com/gpu,management.nvidia.com/gpu,");
    EXPECT_TRUE(mentions(passedBy(), {"--gpus"}));
}

TEST(LabCurrentCluster, AJobsGpusAreCountedHoweverItAsksAndPodmanGetsThem)
{
    const HostUnderTest lab("slurm26");
    lab::Desktop::cli({"host", "edit", "slurm26", "--slurm"});
    lab::onHost("slurm26", "for ask in --gpus=1 --gres=gpu '--gpus-per-task=1 -n 2' --gpus=mi210:3; do "
                           "sbatch -Q --hold -o /dev/null $ask -J \"$ask\" --wrap true; done");
    QVariantMap gpus;
    for (const auto& job : lab::Desktop::cli({"cluster", "show", "slurm26", "--json"}).json()["jobs"].toArray()) {
        gpus[job.toObject().value("name").toString()] = job.toObject().value("gpus").toInt();
    }
    lab::onHost("slurm26", "scancel --me --state PENDING");
    EXPECT_EQ(QJsonValue::fromVariant(gpus),
              (QJsonObject{{"--gpus=1", 1}, {"--gres=gpu", 1}, {"--gpus-per-task=1 -n 2", 2}, {"--gpus=mi210:3", 3}}));

    // The variables are the real Slurm's. Pyxis would only put a container around the script.
    const QString script = hostScript("slurm/pyxis");
    EXPECT_EQ(lab::onHost("slurm26", "cat >task <<'END'\n" + script +
                                         "END\nROCKYARD_VARIABLES=A=b srun -Q --gpus=2 sh task env </dev/null | grep "
                                         "-E 'VISIBLE|ORDINAL|^A=' | sort"),
              "A=b\nROCR_VISIBLE_DEVICES=0,1");

    lab::Desktop::addHost("docker28");
    ASSERT_TRUE(exitsWith(lab::Desktop::cli({"image", "copy", slimImage, "--from", "docker28", "--to", "slurm26"}), 0));
    const lab::Outcome ran = lab.run(slimImage, "echo $ROCR_VISIBLE_DEVICES; head -c0 /dev/kfd", {"--gpus", "2"});
    EXPECT_TRUE(exitsWith(ran, 0));
    EXPECT_EQ(ran.out, "0,1\n");
}

TEST(LabCurrentCluster, DockerGetsOnlyWhatWasGrantedAndNoContainerOutlivesAKilledJob)
{
    const HostUnderTest lab("slurm26");
    lab::Desktop::cli({"host", "edit", "slurm26", "--slurm"});
    lab::Desktop::addHost("docker28");
    ASSERT_TRUE(exitsWith(lab::Desktop::cli({"image", "copy", slimImage, "--from", "docker28", "--to", "slurm26"}), 0));
    const QString blocker = lab::onHost("slurm26", "sbatch --parsable --gres=gpu:1 -o /dev/null --wrap 'sleep 600'");
    ASSERT_TRUE(eventually([] { return lab::onHost("slurm26", "squeue -h -o '%j %T'").contains("wrap RUNNING"); },
                           behindOthers));
    const lab::Outcome ran = lab.run(slimImage, QString("echo $(id -un) $A; ") + listOpenDevices + "; exit 7",
                                     {"--runtime", "docker", "--gpus", "2", "--env", "A=b"});
    lab::onHost("slurm26", "scancel " + blocker);
    EXPECT_EQ(ran.out, "dev b\nkfd renderD129 renderD130 ");
    EXPECT_TRUE(exitsWith(ran, 7));

    for (const QString runtime : {"docker", "podman"}) {
        const auto program = lab::Desktop::startCli({"run", slimImage, "--host", "slurm26", "--runtime", runtime, "--",
                                                     "sh", "-c", "trap '' TERM HUP; echo up; exec sleep 4217"});
        ASSERT_TRUE(program->waitForReadyRead(120'000));
        const auto isAlive = [] { return !lab::onHost("slurm26", "pgrep -x -f 'sleep 4217'; true").isEmpty(); };
        ASSERT_TRUE(eventually(isAlive, behindOthers));
        lab::onHost("slurm26", "scancel --me --signal KILL");
        lab::finish(*program);
        EXPECT_TRUE(eventually([&] { return !isAlive(); }, behindOthers)) << runtime.toStdString();
    }
}

} // namespace rockyard
