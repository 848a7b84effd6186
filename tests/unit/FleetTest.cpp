#include "core/backends/slurm/Cluster.h"
#include "core/base/Files.h"
#include "core/base/Scripts.h"
#include "core/builds/FleetBuild.h"
#include "core/images/ImageStream.h"
#include "core/launch/Allocation.h"
#include "core/launch/LaunchExport.h"
#include "tests/unit/Sysfs.h"

#include <yaml-cpp/yaml.h>

namespace rockyard {
namespace {

HostFacts rackHost(const QString& name, const QString& target, int cpus)
{
    return {.hostName = name,
            .account = {"me", 1000, 100, "/home/me"},
            .cpus = cpus,
            .freeMemoryBytes = 1LL << 40,
            .gpus = {{.target = target, .pci = "a"}, {.index = 1, .target = target, .pci = "b"}},
            .devices = {{"/dev/kfd", {993}}},
            .engine = EngineFacts{.freeBytes = 1LL << 40}};
}

HostFacts loginNode(bool hasPyxis)
{
    return {.hostName = "login",
            .account = {"me", 1000, 100, "/home/me"},
            .cluster = Cluster{.hasPyxis = hasPyxis, .gpus = {8}}};
}

} // namespace

TEST(Fleet, HostsWithTheSameTargetsShareABuildOnTheFittest)
{
    std::vector<HostFacts> hosts{rackHost("small", "gfx942", 8), rackHost("old", "gfx90a", 64),
                                 rackHost("large", "gfx942", 96), rackHost("full", "gfx942", 192)};
    hosts[3].engine = EngineFacts{.freeBytes = 1 << 30};
    const std::vector<BuildGroup> groups = groupForBuilding(hosts, "r", {}, {});
    ASSERT_EQ(groups.size(), 2);
    EXPECT_EQ(groups[0].hosts, (QStringList{"large", "small", "full"}));
    EXPECT_EQ(groups[1].targets, QStringList{"gfx90a"});
    const Job earlier{.host = "small", .build = {.lock = {"r"}, .imageId = "1"}};
    EXPECT_EQ(groupForBuilding(hosts, "r", {"gfx942"}, {earlier}).at(0).hosts,
              (QStringList{"small", "large", "old", "full"}));
}

TEST(Fleet, AStreamIsCompressedOnlyWhereTheLinkIsSlowerThanTheCompressor)
{
    const QStringList all{"zstd", "pigz", "gzip"};
    EXPECT_EQ(chooseCompression("auto", 500e6, all, all), Compression());
    EXPECT_EQ(chooseCompression("auto", 30e6, all, all).unpacker, "zstd -d -c");
    EXPECT_EQ(chooseCompression("auto", 30e6, all, {"gzip"}).packer, "pigz -1");
    EXPECT_EQ(chooseCompression("auto", 30e6, {"gzip"}, all), Compression());
    EXPECT_EQ(chooseCompression("auto", 3e6, {"gzip"}, all).packer, "gzip -1");
    EXPECT_TRUE(mentions(errorOf([&] { chooseCompression("zstd", 0, all, {"gzip"}); }), {"have zstd"}));
}

TEST(Fleet, AnImageKeepsItsPathAndTagInTheRegistry)
{
    const Registry registry{"r.example.org:5000/team"};
    EXPECT_EQ(registry.nameOf("localhost/rockyard/a:me"), "r.example.org:5000/team/rockyard/a:me");
    EXPECT_EQ(registry.nameOf("ghcr.io/org/b:1"), "r.example.org:5000/team/org/b:1");
    EXPECT_EQ(registry.nameOf("r.example.org:5000/team/c"), "r.example.org:5000/team/c");
}

TEST(Slurm, GpusAreCountedOnceAndAreFreeOnlyOnNodesThatTakeJobs)
{
    const Cluster cluster = readCluster(Sections(R"(@@ slurm
slurm 24.05.1
pyxis
@@ nodes
gpu* |up |1-00:00:00 |a1 |mix |gpu:mi300x:8(S:0-1),shard:16 |gpu:mi300x:3(IDX:0,2-3),shard:0 |ib
gpu* |up |1-00:00:00 |a2 |drain |gpu:mi300x:8 |gpu:mi300x:0(IDX:N/A) |ib
all |down |infinite |a1 |mix |gpu:mi300x:8(S:0-1),shard:16 |gpu:mi300x:3(IDX:0,2-3),shard:0 |ib
all |down |infinite |b1 |idle~ |gpu:4 |gpu:(null):0(IDX:N/A) |amd_mi250,gfx1100
all |down |infinite |c1 |idle |(null) |gpu:0 |(null)
@@ queue
12|PENDING|gpu|0:00|4:00:00|N/A;gres/gpu:2;1||QOSMaxGRESPerUser|a|b
13_[1-4]|RUNNING|gpu|1:02|4:00:00|N/A;gres:gpu:mi300x:3;1|a1|None|c
)"));
    EXPECT_EQ(cluster.version, "24.05.1");
    EXPECT_TRUE(cluster.hasPyxis);
    EXPECT_EQ(std::tuple(cluster.gpus.all, cluster.gpus.used, cluster.gpus.free), std::tuple(20, 3, 9));
    EXPECT_EQ(cluster.targets, (QStringList{"gfx1100", "gfx90a", "gfx942"}));
    ASSERT_EQ(cluster.partitions.size(), 2);
    EXPECT_TRUE(cluster.partitions[0].isDefault && !cluster.partitions[1].isUp);
    EXPECT_EQ(cluster.partitions[0].gpus.free, 5);
    ASSERT_EQ(cluster.jobs.size(), 2);
    EXPECT_EQ(cluster.jobs[0].name, "a|b");
    EXPECT_TRUE(mentions(cluster.jobs[0].whereOrWhy(), {"limit of your account"}));
    EXPECT_EQ(cluster.jobs[1].gpus, 3);
}

TEST(Slurm, TheDefaultPartitionComesFirstAndTheRestByNameHoweverSinfoListsThem)
{
    QByteArray listing = "@@ nodes\n";
    for (const char* name : {"spare", "gpu*", "all"}) {
        listing += QByteArray(name) + " |up |1:00 |a |idle |gpu:8 |gpu:0 |ib\n";
    }
    const Cluster cluster = readCluster(Sections(listing));
    QStringList names;
    std::ranges::transform(cluster.partitions, std::back_inserter(names), &Partition::name);
    EXPECT_EQ(names, (QStringList{"gpu", "all", "spare"}));
}

TEST(Slurm, APlannedNodeIsFreeAndAJobsGpusAreCountedHoweverItAsks)
{
    const auto gpusOf = [](const QByteArray& cell) {
        return readCluster(Sections("@@ queue\n1|RUNNING|gpu|0:01|1:00|" + cell + "|a|None|name")).jobs.at(0).gpus;
    };
    EXPECT_EQ(gpusOf("gres/gpu:1 ;N/A ;1 ;N/A ;1 ;cpu=1"), 1);
    EXPECT_EQ(gpusOf("N/A ;gres:gpu ;1 ;N/A ;1 ;cpu=1"), 1);
    EXPECT_EQ(gpusOf("N/A ;gres/gpu:mi210 ;2-4 ;N/A ;2 ;cpu=1"), 2);
    EXPECT_EQ(gpusOf("N/A ;N/A ;1 ;gres/gpu=2 ;3 ;cpu=3"), 6);
    EXPECT_EQ(gpusOf("N/A ;N/A ;1 ;N/A ;1 ;cpu=1,gres/gpu:mi210=4,gres/gpu=4,gres/gpumem=0"), 4);
    EXPECT_EQ(gpusOf("N/A ;gres/gpumem:8 ;1 ;N/A ;1 ;cpu=1"), 0);
    EXPECT_EQ(readCluster(Sections("@@ nodes\ngpu |up |1:00 |a |plnd |gpu:8 |gpu:0 |ib")).gpus.free, 8);
}

TEST(Slurm, AGrantedGpuOrMigSliceGetsItsNameInCdi)
{
    const Sysfs node;
    node.put("by-uuid.yaml", "name: MIG-cc\nname: GPU-dd\n");
    const auto names = [&node](const QByteArray& listing, const QStringList& arguments) {
        node.putNvidiaSmi("printf '" + listing + '\'');
        return node.run(hostScript("slurm/nvidia") + R"(cdi_names "$@")", arguments).simplified();
    };
    const QByteArray split = R"(GPU 0: A (UUID: GPU-aa)\n  MIG 1g.5gb Device  0: (UUID: MIG-bb)\n)"
                             R"(  MIG 1g.5gb Device  1: (UUID: MIG-cc)\nGPU 1: A (UUID: GPU-dd)\n)";
    EXPECT_EQ(names(split, {"1", "MIG-cc"}), "0:1");
    EXPECT_EQ(names(split, {"0,2", "MIG-bb,2"}), "0:0 1");
    EXPECT_EQ(names(split, {"1,2", "MIG-cc,2", "by-uuid.yaml"}), "MIG-cc GPU-dd");
    node.put("by-place.yaml", "- name: \"1:1\"\n- name: \"0\"\n- name: \"1:0\"\n- name: all\n");
    EXPECT_EQ(
        names(R"(GPU 0: A (UUID: GPU-aa)\n  MIG 1g.5gb Device  0: (UUID: MIG-cc)\n)", {"2", "MIG-cc", "by-place.yaml"}),
        "1:1");
    // A confined job sees its GPU as the first.
    EXPECT_EQ(names(R"(GPU 0: A (UUID: GPU-dd)\n)", {"3", "0"}), "3");
    EXPECT_EQ(names(R"(GPU 0: A (UUID: GPU-dd)\n)", {"3", "0", "by-uuid.yaml"}), "GPU-dd");
}

TEST(Slurm, ARequestHoldsNothingThatABatchScriptWouldActOn)
{
    EXPECT_EQ((SlurmRequest{"a,b", "x", "1-12", 8, 32}.flags().join(' ')),
              "--partition=a,b --account=x --time=1-12 --cpus-per-task=8 --mem=32G");
    for (const SlurmRequest& bad : {SlurmRequest{"a b"}, {.account = "a\n#SBATCH"}, {.time = "2h"}, {"-x"}}) {
        EXPECT_TRUE(mentions(errorOf([&] { bad.flags(); }), {"is not"}));
    }
}

TEST(Slurm, ALaunchGetsLockedMemoryAndWarningsAsOnAnyHost)
{
    HostFacts login = loginNode(false);
    login.cluster = Cluster{.gpus = {8}, .targets = {"gfx942", "gfx90a"}};
    const auto planFor = [&](const QString& target) {
        return planAllocation(login, {.reference = "a", .id = "1", .targets = {target}}, {.rdma = true});
    };
    EXPECT_TRUE(mentions(planFor("gfx1100").launch.notes.join(' '), {"built for gfx1100, not for this host's gfx942"}));
    EXPECT_EQ(planFor("gfx90a").launch.notes, QStringList());
    EXPECT_TRUE(mentions(planFor("gfx90a").arguments.last(), {"IPC_LOCK", "--ulimit=host"}));
}

TEST(Slurm, PyxisGetsItsFlagsWhereItIsFoundAndCanReachTheImage)
{
    LaunchOptions options{.gpus = "2", .workspace = "~/w", .mounts = {{"/sets", "/data", true}}, .env = {{"A", "1"}}};
    const auto srun = [&](bool hasPyxis, const ImageFacts& image) {
        return planAllocation(loginNode(hasPyxis), image, options).srun("n", {"true"}, true).join(' ');
    };
    EXPECT_EQ(srun(true, {"r.example.org/team/a:1"}).remove(hostScript("slurm/pyxis")),
              "srun --job-name=n --pty --nodes=1 --ntasks=1 --gres=gpu:2 --container-image=r.example.org#team/a:1 "
              "--container-mounts=/home/me/w:/home/me/w,/sets:/data:ro --container-workdir=/home/me/w /bin/sh -c  sh "
              "true");
    EXPECT_EQ(planAllocation(loginNode(true), {"a"}, options).printable({}).value(1), "ROCKYARD_VARIABLES=A=1");
    EXPECT_TRUE(mentions(srun(true, {"/images/a b.sqsh"}), {"--container-image=/images/a b.sqsh "}));
    EXPECT_TRUE(mentions(errorOf([&] { srun(false, {"/images/a.sqsh"}); }), {"Only Pyxis"}));
    const QString digest = "sha256:" + QString(64, 'a');
    for (const QString name : {"r.example.org:5000/a@", "r.example.org:5000/a:1@"}) {
        EXPECT_TRUE(mentions(srun(true, {name + digest}), {"--container-image=r.example.org:5000#a:" + digest}));
    }
    EXPECT_TRUE(mentions(srun(true, {"rocm/pytorch"}), {"--container-image=rocm/pytorch "}));
    EXPECT_FALSE(srun(false, {"rocm/pytorch"}).contains("--container-image"));
    EXPECT_FALSE(srun(true, {"mine", "0123"}).contains("--container-image"));
    options.slurm.runtime = "pyxis";
    EXPECT_TRUE(mentions(errorOf([&] { srun(true, {"mine", "0123"}); }), {"from a registry"}));
    EXPECT_TRUE(mentions(errorOf([&] { srun(false, {"rocm/pytorch"}); }), {"has no Pyxis"}));
    options.gpus = "0,1";
    EXPECT_TRUE(mentions(errorOf([&] { srun(true, {"rocm/pytorch"}); }), {"Slurm picks the GPUs"}));
}

TEST(Slurm, AnExportFromAPlainHostNamesTheImageInTheRegistry)
{
    const ImageFacts image{.reference = "rockyard/a:me", .id = "0123", .recipe = "a"};
    const QString script = writeSbatchScript(rackHost("h", "gfx942", 8), image, {.slurm = {"gpu"}}, {"r.example.org"});
    EXPECT_TRUE(mentions(script, {"#SBATCH --gres=gpu:2\n#SBATCH --partition=gpu\n", "push it first",
                                  "set -- '' r.example.org/rockyard/a:me "}));
}

TEST(Kubernetes, APodHasTheLaunchsSettingsAndUsersTextStaysText)
{
    const LaunchOptions options{.gpus = "1",
                                .workspace = "~/w",
                                .mounts = {{"/sets: a", "/data", true}},
                                .ports = QList{8888},
                                .debug = true,
                                .env = {{"A", "$(B) #\nno"}, {"N", "1"}}};
    const QString text =
        writeKubernetesPod(rackHost("h", "gfx942", 8), {.reference = "rockyard/My_a:me", .recipe = "a"},
                           {.options = options}, {"r.example.org"});
    const YAML::Node pod = YAML::Load(text.toStdString());
    const YAML::Node container = pod["spec"]["containers"][0];
    EXPECT_EQ(pod["metadata"]["name"].Scalar(), "rockyard-my-a");
    EXPECT_EQ(container["resources"]["limits"]["amd.com/gpu"].Scalar(), "1");
    EXPECT_EQ(container["env"][0]["value"].Scalar(), "$$(B) #\nno");
    EXPECT_EQ(container["volumeMounts"][2]["mountPath"].Scalar(), "/dev/shm");
    EXPECT_EQ(pod["spec"]["volumes"][1]["hostPath"]["path"].Scalar(), "/sets: a");
    EXPECT_TRUE(
        mentions(text, {R"(value: "1")", "containerPort: 8888", "add: [SYS_PTRACE]", "supplementalGroups: [993]",
                        "runAsUser: 1000", R"(sizeLimit: "64Gi")", R"(image: "r.example.org/rockyard/My_a:me")"}));
}

} // namespace rockyard
