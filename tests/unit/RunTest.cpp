#include "core/base/Scripts.h"
#include "core/launch/GpuChoice.h"
#include "core/runs/NetworkChecks.h"
#include "core/runs/RunPlan.h"
#include "core/runs/Submissions.h"
#include "tests/unit/Logs.h"

namespace rockyard {
namespace {

Diagnosis diagnosisOfRun(const QByteArray& text, int status = 1)
{
    const QTemporaryDir folder;
    const Job job{.kind = runKind, .run = {.exitStatus = status}};
    LogFile log(folder.filePath("log"), job);
    log.append(text);
    return Diagnoser({}).explainRun(job, log, {});
}

HostFacts hostWithTwoGpus()
{
    return {.hostName = "h",
            .account = {"me", 1000, 100, "/home/me"},
            .gpus = {{.index = 0, .target = "gfx90a", .pci = "0000:01:00.0"},
                     {.index = 1, .target = "gfx942", .pci = "0000:02:00.0"}}};
}

NetworkHost judged(const QString& verbs, const QStringList& files, const std::vector<RdmaDevice>& devices)
{
    NetworkHost host{.name = "h", .rdmaFiles = files};
    judgeRdma(host, {.rdma = devices}, verbs);
    return host;
}

QStringList gidLines(const QString& device, int index, const QString& gid, const QString& type)
{
    return {QString("%1/ports/1/gids/%2:%3").arg(device).arg(index).arg(gid),
            QString("%1/ports/1/gid_attrs/types/%2:%3").arg(device).arg(index).arg(type)};
}

} // namespace

TEST(Sweeps, EachCombinationComesOnceAndTooManyAreRefused)
{
    RunRequest request{.each = {parseVariation("LR=1e-3, 1e-4"), parseVariation(R"(SHAPE=2\,3,a=b)")}};
    QStringList values;
    std::ranges::transform(combinationsOf(request), std::back_inserter(values), describeValues);
    EXPECT_EQ(values.join('|'), "LR=1e-3 SHAPE=2,3|LR=1e-3 SHAPE=a=b|LR=1e-4 SHAPE=2,3|LR=1e-4 SHAPE=a=b");
    for (const char* bad : {"LR", "LR=", "LR=1,,2", "1R=2", "$(x)=1"}) {
        EXPECT_NE(errorOf([bad] { parseVariation(bad); }), "") << bad;
    }
    const QStringList ten = QString("0,1,2,3,4,5,6,7,8,9").split(',');
    request.each = {{"A", ten}, {"B", ten}, {"C", ten}};
    EXPECT_EQ(combinationsOf(request).size(), 1000);
    request.moreHosts = QStringList{"second"};
    EXPECT_TRUE(mentions(errorOf([&] { combinationsOf(request); }), {"the limit is"}));
    for (char name = 'D'; name <= 'Z'; ++name) {
        request.each.push_back({QString(name), ten});
    }
    EXPECT_TRUE(mentions(errorOf([&] { combinationsOf(request); }), {"the limit is"}));
    request.each = {{"A", ten}, {"A", ten}};
    EXPECT_TRUE(mentions(errorOf([&] { combinationsOf(request); }), {"A is varied twice"}));
}

TEST(GpuDemand, PrefersTheGpusThatTheImageFitsAndRefusesWhatCouldNeverStart)
{
    const HostFacts host = hostWithTwoGpus();
    const ImageFacts image{.targets = {"gfx942"}};
    EXPECT_EQ(stableNames(demandOf(host, image, "free:1").among), "0000:02:00.0");
    EXPECT_EQ(demandOf(host, image, "free:2").among.size(), 2);
    EXPECT_FALSE(demandOf(host, image, "all").shares);
    EXPECT_TRUE(demandOf(host, image, "0").shares);
    EXPECT_TRUE(mentions(errorOf([&] { demandOf(host, image, "free:3"); }), {"h has 2 GPUs", "asks for 3"}));
    EXPECT_TRUE(mentions(errorOf([&] { demandOf({"h"}, image, "free:1"); }), {"--gpus none"}));
}

TEST(RunDiagnosis, NamesTheLastFailureAndItsCauseBeforeItsSymptoms)
{
    const QByteArray outOfMemory = "torch.OutOfMemoryError: HIP out of memory. Tried to allocate 2.00 GiB.\n";
    const QByteArray timeOut = "[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation "
                               "timeout: WorkNCCL(SeqNum=15, OpType=ALLREDUCE, Timeout(ms)=600000)\n";
    const QByteArray keyError = "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'loss'\n";
    const QByteArray launcher =
        "torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n=====\nFailures:\n";
    EXPECT_TRUE(mentions(diagnosisOfRun(timeOut + outOfMemory + launcher).summary, {"out of GPU memory"}));
    EXPECT_TRUE(diagnosisOfRun(timeOut + "RuntimeError: aborted\n" + launcher).isSymptom);

    const Diagnosis own = diagnosisOfRun(keyError + timeOut + launcher);
    EXPECT_FALSE(own.isSymptom);
    EXPECT_EQ(own.row, 2);
    const Diagnosis later = diagnosisOfRun(outOfMemory + QByteArray("step done\n").repeated(40) + keyError, 3);
    EXPECT_EQ(later.summary, "The command ended with status 3.");
    EXPECT_TRUE(mentions(later.excerpt, {"KeyError: 'loss'"}));
    EXPECT_FALSE(diagnosisOfRun(outOfMemory + QByteArray(" 37%|###  | 37/100\n").repeated(40) + keyError)
                     .summary.contains("GPU"));
    // A build's rule would speak of the recipe.
    EXPECT_FALSE(diagnosisOfRun("ModuleNotFoundError: No module named 'x'\n").advice.contains("recipe"));
    EXPECT_TRUE(mentions(diagnosisOfRun({}, 127).summary, {"not found"}));
}

TEST(RunDiagnosis, TheFirstFailureIsNotTheOneThatLostItsPeerNorTheOneWithTheSlowClock)
{
    const auto failed = [](const char* host, qint64 endedAt, qint64 lead, bool isSymptom) {
        return Job{.host = host,
                   .state = JobState::Failed,
                   .diagnosis = Diagnosis{.isSymptom = isSymptom},
                   .run = {.clockLead = lead, .endedAt = endedAt}};
    };
    const auto first = [](const std::vector<Job>& runs) { return firstFailureOf(runs).value_or(Job()).host; };
    EXPECT_EQ(first({failed("a", 1000, 0, true), failed("b", 9000, 0, false)}), "b");
    EXPECT_EQ(first({failed("a", 2000, 0, false), failed("b", 9000, 8000, false)}), "b");
    EXPECT_EQ(first({{.host = "a", .state = JobState::Cancelled}, {.host = "b"}}), "");
}

TEST(RunLog, BarsThatRedrawTheirLineAreOneRowHoweverTheBytesAreCut)
{
    QByteArray text = "\repoch 0%";
    for (int percent = 1; percent <= 300; ++percent) {
        // As tqdm draws a bar below another.
        text += "\n\rstep " + QByteArray::number(percent) + "\x1b[A";
    }
    text += "\n\rdone\nnext\n";
    for (const qsizetype piece : {qsizetype{1}, qsizetype{7}, text.size()}) {
        const QTemporaryDir folder;
        LogFile log(folder.filePath("log"), {.kind = runKind});
        for (qsizetype start = 0; start < text.size(); start += piece) {
            log.append(text.mid(start, piece));
        }
        EXPECT_EQ(textBetween(log, {}, {}, {log.rowCount(), 0}, {}), "epoch 0%\ndone\nnext\n") << piece;
    }
}

TEST(RunLog, ASecretIsBlankedAlsoWhereItIsCutInTwoAndABarIsNotHeldBack)
{
    const QTemporaryDir folder;
    ensureFolder(folder.filePath("secrets"));
    writeFile(folder.filePath("secrets/lines"), "hf_.*token");
    const QString script =
        "cd \"$1\"\n" + hostScript("runs/mask") +
        R"({ printf 'a hf_.*'; sleep 0.1; printf 'token b\r50%%'; until grep -q 50 out; do sleep 0.02; done
                              printf ' hf_'; } | masked_at_once >out; cat out)";
    EXPECT_EQ(lab::runProgram({"timeout", "20", "sh", "-c", script, "sh", folder.path()}).out, "a *** b\r50% hf_");
}

TEST(NetworkChecks, ALibraryThatDoesNotFitTheDriverIsNamed)
{
    const std::vector<RdmaDevice> devices{{"mlx5_0", "InfiniBand", {}, true}, {"mlx5_1", "InfiniBand", {}, false}};
    const NetworkHost good = judged("    device    node GUID\n    ------\n    mlx5_0    \t0c42a103\n", {}, devices);
    EXPECT_EQ(good.devices, QStringList{"mlx5_0"});
    EXPECT_FALSE(std::ranges::any_of(good.findings, &NetworkFinding::isTrouble));
    const NetworkHost bad =
        judged("libibverbs: Warning: Driver bnxt_re does not support the kernel ABI of 6 (supports 1 "
               "to 1) for device /sys/class/infiniband/mlx5_0",
               {}, devices);
    EXPECT_EQ(bad.findings.at(0).stateName(), "failed");
    EXPECT_TRUE(
        mentions(bad.findings.at(0).text + bad.findings.at(0).advice, {"fall back to TCP", "bnxt_re", "ABI is 6"}));
}

TEST(NetworkChecks, TheGidIndexIsThatOfRoceV2WithARoutableAddress)
{
    const QString mapped = "0000:0000:0000:0000:0000:ffff:0a00:0001";
    const QStringList usual = gidLines("a", 1, "fe80:0:0:0:1:2:3:4", "RoCE v2") +
                              gidLines("a", 2, mapped, "IB/RoCE v1") +
                              gidLines("a", 3, "fd00:0:0:0:1:2:3:4", "RoCE v2") + gidLines("a", 10, mapped, "RoCE v2");
    const QStringList onlyIpv6 =
        gidLines("b", 0, "fe80:0:0:0:1:2:3:4", "RoCE v2") + gidLines("b", 1, "fd00:0:0:0:1:2:3:5", "RoCE v2");
    const RdmaDevice first{"a", "Ethernet", {}, true};
    const RdmaDevice second{"b", "Ethernet", {}, true};
    EXPECT_EQ(judged("a", usual, {first}).gidIndex(), 10);
    EXPECT_EQ(judged("b", onlyIpv6, {second}).gidIndex(), 1);
    const NetworkHost mixed = judged("a\nb", usual + onlyIpv6, {first, second});
    EXPECT_EQ(mixed.gidIndex(), std::nullopt);
    EXPECT_TRUE(mentions(mixed.findings.at(1).text, {"10 for a, 1 for b"}));
    EXPECT_TRUE(mentions(judged("b", usual, {second}).findings.at(1).text, {"b has no RoCE v2 address"}));
}

TEST(NetworkChecks, BandwidthIsReadFromTheToolsOwnTables)
{
    EXPECT_EQ(
        readPerftest(
            " local address: LID 0000 QPN 0x2c0f\n------\n #bytes     #iterations    BW peak[Gb/sec]    BW "
            "average[Gb/sec]   MsgRate[Mpps]\n 1048576    111000           0.00               363.5 \t\t   0.04\n"),
        363.5);
    EXPECT_EQ(readPerftest("Couldn't connect to 10.0.0.1:20000\n"), std::nullopt);
    EXPECT_EQ(readRcclTests("# Out of bounds values : 0 OK\n# Avg bus bandwidth    : 45.25 \n#\n"), 362);
}

} // namespace rockyard
