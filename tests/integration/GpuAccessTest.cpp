#include "tests/integration/Launches.h"

namespace rockyard {

// The rows of the flag table that need a host of their own kind.

TEST(LabLaunchFlags, RootfulPodmanOpensOnlyTheChosenGpu)
{
    const HostUnderTest lab("radeon");
    lab::Desktop::cli({"host", "edit", "radeon", "--address", "sudoer@radeon", "--sudo"});
    lab::Desktop::cli({"host", "shell", "radeon"}, "sudo podman import - debian:12-slim </usr/local/slim.tar\n");
    const lab::Outcome outcome = lab.run(slimImage, QString("id -u;") + listOpenDevices, {"--gpus", "1"});
    EXPECT_EQ(outcome.out, "2105\nkfd renderD129 ") << outcome.err.toStdString();
}

TEST(LabLaunchFlags, RootlessDockerCannotOpenAGroupsDevicesAndSaysWhatToDo)
{
    const LaunchingHost lab("radeon");
    lab::Desktop::cli({"host", "edit", "radeon", "--address", "rootless@radeon", "--engine", "docker"});
    ASSERT_TRUE(exitsWith(lab::Desktop::cli({"host", "shell", "radeon"}, "bin/start-docker\n"), 0));
    const lab::Outcome launched = lab.launch(slimImage, {"--workspace", "~/work"});
    ASSERT_TRUE(exitsWith(launched, 0));
    EXPECT_TRUE(mentions(launched.err, {"can't be opened in the container: /dev/kfd", "Rootless Docker", "udev rule"}));
    EXPECT_EQ(lab.shell(QString("touch made ~/kept && ") + listOpenDevices).status, 0);
    EXPECT_TRUE(
        lab::Desktop::cli({"host", "shell", "radeon"}, "stat -c owner=%U work/made\n").out.contains("owner=rootless"));
    EXPECT_TRUE(exitsWith(lab.container("remove", {"--with-home"}), 0));
}

TEST(LabLaunchFlags, NvidiaGpusAndMigSlicesArriveByDockersHookAndByCdi)
{
    const LaunchingHost lab("nvidia");
    EXPECT_EQ(lab.run(slimImage, listOpenDevices, {"--gpus", "0,2"}).out, "nvidia0 nvidia1 ");
    const QJsonDocument launched = lab.launch(slimImage, {"--gpus", "2a:00.0#1"}).json();
    EXPECT_EQ(launched["devices"], QJsonArray{"/dev/nvidia1"});
    EXPECT_EQ(launched["check"]["passed"], QJsonArray{"nvidia-smi"});
    EXPECT_EQ(lab.shell(listOpenDevices).out, "nvidia1 ");

    lab::Desktop::cli({"host", "edit", "nvidia", "--engine", "podman"});
    EXPECT_EQ(lab.run(slimImage, listOpenDevices, {"--gpus", "0"}).out, "nvidia0 ");
    EXPECT_EQ(lab.run(slimImage, QString("echo $SLICE;") + listOpenDevices, {"--gpus", "2"}).out, "1\nnvidia1 ");
}

TEST(LabLaunchFlags, WslPassesItsDeviceAndItsLibraries)
{
    const HostUnderTest lab("wsl");
    const QString script =
        QString("cat /usr/lib/libdxcore.so /usr/lib/librocdxg.so /opt/rocm/lib/*;") + listOpenDevices;
    EXPECT_EQ(lab.run(slimImage, script).out, "dxcore\nrocdxg\ndxg ");
    lab::onHost("wsl", "cd /opt/rocm/lib && rm librocdxg.so && echo hsa >libhsa-runtime64.so.1");
    EXPECT_EQ(lab.run(slimImage, script).out, "dxcore\nhsa\ndxg ");
    lab::onHost("wsl", "cd /opt/rocm/lib && rm libhsa* && echo rocdxg >librocdxg.so");
}

TEST(LabLaunchFlags, TheSwitchesReachTheKernel)
{
    const HostUnderTest lab("mi300x");
    const QString facts = "grep ^Seccomp: /proc/self/status; df -m --output=size /dev/shm | tail -n 1 | tr -d ' ';"
                          "echo ptrace $((0x$(sed -n 's/^CapBnd:.//p' /proc/self/status) >> 19 & 1));";
    EXPECT_EQ(lab.run(slimImage, facts + listOpenDevices, {"--gpus", "none", "--shm-size", "3"}).out,
              "Seccomp:\t2\n3072\nptrace 0\n");
    const lab::Outcome switched = lab.run(slimImage, facts + "readlink /proc/self/ns/ipc;" + listOpenDevices,
                                          {"--gpus", "none", "--debug", "--rdma", "--host-ipc"});
    EXPECT_TRUE(mentions(switched.out + switched.err,
                         {"Seccomp:\t0", "ptrace 1", "uverbs0", lab::onHost("mi300x", "readlink /proc/self/ns/ipc")}));
}

TEST(LabLaunchFlags, FreeGpusAreThoseThatNobodyUsesAndAProfileReturnsToThem)
{
    const LaunchingHost lab("mi210");
    EXPECT_TRUE(mentions(lab.launch(slimImage, {"--gpus", "free:4"}).err, {"3 free GPUs, not 4"}));
    EXPECT_TRUE(mentions(lab.run(slimImage, "true").err, {"outsider is using GPU 1"}));
    ASSERT_TRUE(
        exitsWith(lab.launch(slimImage, {"--gpus", "free:2", "--env", "A=$b 'c'", "--save-profile", "two"}), 0));
    EXPECT_EQ(lab.shell(QString("echo $A;") + listOpenDevices).out, "$b 'c'\nkfd renderD128 renderD130 ");
    EXPECT_EQ(lab::Desktop::cli({"launch", "--profile", "two", "--host", "mi210", "--detach"}).out, lab.unique + '\n');
    EXPECT_EQ(lab::Desktop::cli({"profile", "list", "--json"}).json()[0]["options"]["gpus"], "free:2");
    EXPECT_TRUE(exitsWith(lab::Desktop::cli({"profile", "remove", "two", "--host", "mi210"}), 0));
    EXPECT_TRUE(mentions(lab::Desktop::cli({"launch", "--profile", "two", "--host", "mi210"}).err,
                         {"no profile called 'two'"}));
}

} // namespace rockyard
