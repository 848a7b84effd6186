#include "core/builds/Gates.h"
#include "core/inventory/Inventory.h"
#include "core/probe/Probe.h"
#include "core/probe/SystemFacts.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {
namespace {

/// A healthy host with rootless Podman, after `changes` to the probe's output.
HostFacts factsWith(const QList<std::pair<QByteArray, QByteArray>>& changes)
{
    QByteArray output =
        "@@ nodes\n1\n@@ kfd\n1/properties:simd_count 4\n1/properties:drm_render_minor 128\n"
        "@@ system\nuser ana\nsystemd\ncrun /bin/crun\n@@ files\n/proc/sys/kernel/osrelease:6.8.0\n"
        "@@ devices\n/dev/kfd:993 660 render\n/dev/kfd:opens\n"
        "@@ info podman\n{\"store\":{\"graphRoot\":\"/store\"},\"host\":{\"ociRuntime\":{\"name\":\"runc\"},"
        "\"security\":{\"rootless\":true}}}\n"
        "@@ engine podman\npath /bin/podman\nfreeBlocks 900\nblockBytes 1000000000\ninodes 0\nfreeInodes 0\n";
    for (const auto& [before, after] : changes) {
        output.replace(before, after);
    }
    return readHostFacts(Sections(output), {"podman"}, "h");
}

QString issuesWith(const QByteArray& before, const QByteArray& after)
{
    QStringList lines;
    for (const HealthIssue& issue : checkHealth(factsWith({{before, after}}))) {
        lines << issue.id + (issue.blocks ? "! " : " ") + issue.fix;
    }
    return lines.join('\n');
}

} // namespace

TEST(Health, EachFaultGivesItsIssueAndNoOther)
{
    EXPECT_EQ(issuesWith("ana", "ana"), "");
    EXPECT_EQ(issuesWith("/dev/kfd", "/dev/other"), "amd-driver! sudo modprobe amdgpu");
    EXPECT_EQ(issuesWith("/dev/kfd:opens\n", ""), "device-group! sudo usermod -aG render ana");
    EXPECT_EQ(issuesWith("crun /bin/crun\n", ""), "crun! sudo apt install crun");
    EXPECT_EQ(issuesWith("systemd\n", "hybridCgroups\n"), "crun! systemd.unified_cgroup_hierarchy=1");
    EXPECT_EQ(issuesWith("freeBlocks 900", "freeBlocks 20"), "low-disk /bin/podman --runtime /bin/crun system df");
    EXPECT_TRUE(issuesWith("freeBlocks 900", "freeBlocks 1").startsWith("low-disk! "));
    EXPECT_TRUE(issuesWith("\ninodes 0", "\ninodes 5").startsWith("low-inodes! "));
    EXPECT_TRUE(issuesWith("\ninodes", "\nstorageType nfs\ninodes").startsWith("network-store "));
    EXPECT_EQ(issuesWith("systemd\n", "endsAtLogout\n"), "no-linger loginctl enable-linger");
}

TEST(Health, LogindKillsOnlyThoseThatItsSettingsName)
{
    const auto withLogind = [](const QByteArray& dropIn) {
        return issuesWith(
            "@@ files\n",
            "@@ files\n/etc/systemd/logind.conf:KillUserProcesses=yes\n/etc/systemd/logind.conf.d/a.conf:" + dropIn +
                '\n');
    };
    EXPECT_TRUE(mentions(withLogind("KillOnlyUsers="), {"logout-kills ", "KillExcludeUsers=root %s\\n' ana"}));
    for (const char* exemption : {"KillUserProcesses = no", "KillExcludeUsers=root ana", "KillOnlyUsers=bo"}) {
        EXPECT_EQ(withLogind(exemption), "");
    }
}

TEST(Health, TheSummaryNamesWslAndSelinux)
{
    const HostFacts facts = factsWith(
        {{"6.8.0",
          "5.15.1-microsoft-standard-WSL2\n/sys/fs/selinux/enforce:1\n/etc/os-release:PRETTY_NAME=\"Fedora 41\""}});
    EXPECT_TRUE(mentions(facts.systemSummary().join(' '), {"Fedora 41 on WSL2", "SELinux enforcing"}));
}

TEST(Health, ReconnectingBacksOffToTwoMinutes)
{
    EXPECT_EQ(reconnectDelay(0).count(), 1);
    EXPECT_EQ(reconnectDelay(3).count(), 8);
    EXPECT_EQ(reconnectDelay(1000).count(), 120);
}

TEST(Health, AReservationWarnsOnlyIfTheBuildWouldOutlastIt)
{
    const QTemporaryDir home;
    const Services services({home.path(), home.path(), home.path()});
    const QDateTime end = parseReservationEnd("2030-01-31 18:00");
    const Host host = addHost(services, {.name = "h", .address = "gpu", .reservedUntil = end});
    const auto warningAt = [&](qint64 hoursLeft) {
        return reservationWarning(services, "h", "big", end.addSecs(-hoursLeft * 3600)).value_or(QString());
    };
    EXPECT_EQ(warningAt(5), "");
    EXPECT_TRUE(mentions(warningAt(3), {"ends in 3 h", "first build"}));
    Job job{.id = "1", .host = "local", .state = JobState::Succeeded};
    job.build.lock.recipe = "big";
    job.startedAt = end.addDays(-9);
    job.finishedAt = job.startedAt.addSecs(6LL * 3600);
    services.database.saveJob(job);
    EXPECT_TRUE(mentions(warningAt(5), {"big has taken 6 h"}));
    EXPECT_EQ(warningAt(7), "");
    EXPECT_TRUE(mentions(warningAt(-1), {"ended on 2030-01-31 18:00"}));
    EXPECT_FALSE(checkReservation(host, end.addDays(-2)));
    EXPECT_TRUE(checkReservation(host, end.addSecs(-3600)));
}

} // namespace rockyard
