#include "core/launch/GpuChoice.h"
#include "core/probe/AmdGpus.h"
#include "core/probe/HostFilter.h"
#include "tests/unit/Sysfs.h"

// Every tree and every nvidia-smi here is synthetic.
namespace rockyard {

TEST(GpuProbe, SpellsTargetsAsTheCompilerDoes)
{
    EXPECT_EQ(gfxTarget(90010), "gfx90a");
    EXPECT_EQ(gfxTarget(90402), "gfx942");
    EXPECT_EQ(gfxTarget(110501), "gfx1151");
    EXPECT_EQ(gfxTarget(120001), "gfx1201");
}

TEST(GpuProbe, GroupsPartitionsAndCountsHiddenNodesInTheRuntimesOrder)
{
    const Sysfs sysfs;
    const QByteArray partition = "simd_count 152\nsimd_per_cu 4\ngfx_target_version 90402\ndevice_id 29857\ndomain 1\n";
    sysfs.putNode("0", "simd_count 0\ncpu_cores_count 64\n");
    sysfs.putNode("10", partition + "location_id 1281\ndrm_render_minor 137");
    sysfs.putNode("9", partition + "location_id 1280\ndrm_render_minor 136");
    sysfs.putNode("9/mem_banks/0", "heap_type 1\nsize_in_bytes 25769803776");
    sysfs.putNode("9/mem_banks/1", "heap_type 0\nsize_in_bytes 999");
    sysfs.putNode("11", "simd_count 256\nsimd_per_cu 4\ndevice_id 26720\nlocation_id 6400\ndrm_render_minor 128");
    sysfs.put("class/kfd/kfd/topology/nodes/5/properties/unreadable", {});
    sysfs.put("class/drm/renderD136/device/mem_info_vram_total", "206141652992\n");
    sysfs.put("class/drm/renderD136/device/current_compute_partition", "CPX\n");
    sysfs.put("class/drm/renderD136/device/current_memory_partition", "NPS1\n");
    sysfs.put("module/amdgpu/version", "6.10.5\n");

    const HostFacts facts = sysfs.read().facts;
    ASSERT_EQ(facts.gpus.size(), 3);
    EXPECT_EQ(facts.gpus[0].device, "/dev/dri/renderD136");
    EXPECT_EQ(facts.gpus[0].memoryBytes, 25'769'803'776);
    EXPECT_EQ(facts.gpus[0].computeUnits, 38);
    EXPECT_EQ(facts.gpus[1].pci, "0001:05:00.0");
    EXPECT_EQ(facts.gpus[1].partition, 1);
    EXPECT_EQ(facts.gpus[1].partitionMode, "CPX NPS1");
    EXPECT_EQ(facts.gpus[1].wholeMemoryBytes, 206'141'652'992);
    EXPECT_EQ(facts.gpus[2].partition, -1);
    EXPECT_EQ(facts.amdDriver.version, "6.10.5");
    EXPECT_EQ(facts.targets(), (QStringList{"gfx942", "gfx900"}));
    EXPECT_EQ(facts.gpuSummary(), "1 × Instinct MI25, 1 × Instinct MI300X (2 partitions), 1 hidden");
}

TEST(GpuProbe, TellsAnApuAndAVirtualFunctionFromAPartition)
{
    const Sysfs sysfs;
    sysfs.putNode(
        "1",
        "simd_count 4\nsimd_per_cu 2\ngfx_target_version 110503\ndevice_id 1\nlocation_id 256\ndrm_render_minor 128");
    sysfs.putNode("1/mem_banks/0", "heap_type 1\nsize_in_bytes 16000");
    sysfs.put("class/drm/renderD128/device/mem_info_gtt_total", "16000");
    sysfs.put("class/drm/renderD128/device/mem_info_gtt_used", "100");
    sysfs.put("class/drm/renderD128/device/mem_info_vram_total", "512");
    sysfs.put("class/drm/renderD128/device/mem_info_vram_used", "500");
    for (const int function : {0, 1}) {
        const QString minor = QString::number(129 + function);
        sysfs.putNode(QString::number(2 + function),
                      QString("simd_count 4\ndevice_id 2\nlocation_id %1\ndrm_render_minor %2")
                          .arg(512 + function)
                          .arg(minor)
                          .toUtf8());
        sysfs.put("class/drm/renderD" + minor + "/device/uevent",
                  "DRIVER=amdgpu\nPCI_SLOT_NAME=0000:02:00." + QByteArray::number(function));
        sysfs.put("class/drm/renderD" + minor + "/device/product_name", "Instinct Next\n");
    }
    const auto [facts, use] = sysfs.read();
    EXPECT_EQ(facts.gpuSummary(), "1 × AMD GPU 0001, 2 × Instinct Next");
    EXPECT_TRUE(facts.gpus[0].isApu && !facts.gpus[1].isApu);
    EXPECT_EQ(facts.gpus[0].wholeMemoryBytes, 16000);
    EXPECT_EQ(use.countFree(facts), 3);
}

TEST(GpuProbe, AGpuIsInUseOnlyByMemoryOrAQueue)
{
    const Sysfs sysfs;
    for (const int number : {1, 2, 3, 4}) {
        const QString node = QString::number(number);
        sysfs.putNode(
            node,
            QString("simd_count 4\ngfx_target_version 90402\ndevice_id 29857\nlocation_id %1\ndrm_render_minor %2")
                .arg(number << 8)
                .arg(127 + number)
                .toUtf8());
        sysfs.put("class/kfd/kfd/topology/nodes/" + node + "/gpu_id", "70" + node.toUtf8());
    }
    const QString process = "class/kfd/kfd/proc/" + QString::number(QCoreApplication::applicationPid());
    sysfs.put(process + "/vram_701", "2147483648\n");
    sysfs.put(process + "/vram_702", "0\n");
    sysfs.put(process + "/queues/0/gpuid", "703\n");
    sysfs.put("class/drm/renderD128/device/gpu_busy_percent", QByteArray("99\n\0\0", 5));
    sysfs.put("class/drm/renderD128/device/hwmon/hwmon3/temp2_input", "64000\n");
    sysfs.put("class/drm/renderD128/device/hwmon/hwmon3/power1_input", "512000000\n");

    const auto [facts, use] = sysfs.read();
    EXPECT_EQ(describeUse(use.of(facts.gpus[0]), facts.gpus[0]), (QStringList{"99% busy", "64 °C", "512 W"}));
    EXPECT_TRUE(mentions(describeProcess(use.of(facts.gpus[0]).processes.at(0)), {": core-tests", "2.0 GB"}));
    const auto accepts = [probe = ProbeResult{"h", std::make_shared<HostFacts>(facts), use}](const QString& query) {
        return HostFilter(query).accepts({.name = "h", .tags = {"Rack-2"}}, probe);
    };
    for (const char* query : {"", "rack-2", "free", "hosts with 2 free gfx942", "2 FREE mi300x rack"}) {
        EXPECT_TRUE(accepts(query)) << query;
    }
    for (const char* query : {"rack-3", "3 free", "1 free gfx90a", "freed"}) {
        EXPECT_FALSE(accepts(query)) << query;
    }
}

TEST(GpuProbe, ReadsNvidiaGpusWithMigAndAnOldDriver)
{
    const Sysfs sysfs;
    sysfs.putNvidiaSmi(R"(case $1 in
        *compute_cap*) echo 'Field "compute_cap" is not a valid field to query.'; exit 2 ;;
        *driver_version*) printf '%s\n' 'GPU-a, 00000000:C3:00.0, 470.1, 40960, A100' 'GPU-b, 00000001:00:00.0, 470.1, 16384, T4' ;;
        -L) printf '%s\n' 'GPU 0: A100 (UUID: GPU-a)' '  MIG 3g.20gb  Device  0: (UUID: MIG-x)' \
            '  MIG 1g.5gb+me Device  1: (UUID: MIG-y)' 'GPU 1: T4 (UUID: GPU-b)' ;;
        *utilization*) printf '%s\n' 'GPU-a, 00000000:C3:00.0, 10, 40960, [N/A], 30, [Not Supported], 250.00' \
            'GPU-b, 00000001:00:00.0, 9000, 16384, 70, 60, 55.50, 70.00' ;;
        *apps*) echo 'GPU-b, 4194304, 8900, /usr/bin/python3' ;;
        esac)");
    const auto [facts, use] = sysfs.read();
    EXPECT_EQ(facts.gpuSummary(), "1 × A100 (2 partitions), 1 × T4");
    EXPECT_EQ(facts.gpus[1].id, "MIG-y");
    EXPECT_EQ(facts.gpus[1].memoryBytes, 5LL << 30);
    EXPECT_EQ(facts.gpus[1].pci, "0000:c3:00.0");
    EXPECT_EQ(facts.gpus[2].index, 2);
    EXPECT_TRUE(facts.targets().isEmpty());
    EXPECT_EQ(describeUse(use.of(facts.gpus[0]), facts.gpus[0]), (QStringList{"10 MB of 40 GB", "30 °C"}));
    EXPECT_EQ(describeProcess(use.of(facts.gpus[2]).processes.at(0)), "python3, 8.7 GB");
    EXPECT_EQ(use.countFree(facts), 1);
    EXPECT_EQ(LiveUse().countFree(facts), 0);
}

TEST(GpuProbe, APartitionKeepsItsNumberWhenOthersAreHidden)
{
    const Sysfs sysfs;
    const QByteArray partition = "simd_count 152\ngfx_target_version 90402\ndevice_id 29857\n";
    sysfs.putNode("4", partition + "location_id 1283\ndrm_render_minor 131");
    sysfs.putNode("6", partition + "location_id 1285\ndrm_render_minor 133");
    sysfs.putNode("16", partition + "location_id 1542\ndrm_render_minor 142");
    for (const auto& [entry, bus] : {std::pair("renderD128", "05"), {"renderD136", "06"}}) {
        const QString folder = QString("class/drm/%1/device/").arg(entry);
        sysfs.put(folder + "uevent", "PCI_SLOT_NAME=0000:" + QByteArray(bus) + ":00.0");
        sysfs.put(folder + "current_compute_partition", "CPX\n");
    }
    const HostFacts facts = sysfs.read().facts;
    EXPECT_EQ(stableNames(facts.gpus), "0000:05:00.0#3,0000:05:00.0#5,0000:06:00.0#6");
}

TEST(GpuProbe, AnMi300aHasItsOwnShareOfTheNodesMemory)
{
    const Sysfs sysfs;
    sysfs.putNode("4", "simd_count 912\ndevice_id 29856\nlocation_id 256\ndrm_render_minor 128");
    sysfs.putNode("4/mem_banks/0", "heap_type 1\nsize_in_bytes 128000");
    sysfs.put("class/drm/renderD128/device/mem_info_gtt_total", "512000");
    sysfs.put("class/drm/renderD128/device/mem_info_gtt_used", "40000");
    const auto [facts, use] = sysfs.read();
    EXPECT_EQ(use.of(facts.gpus[0]).memory(facts.gpus[0]), (std::pair<qint64, qint64>(40000, 128000)));
    EXPECT_EQ(use.countFree(facts), 0);
}

TEST(GpuProbe, ACardThatRefusesItsSensorsIsFaultyUnlessItSleeps)
{
    const Sysfs sysfs;
    const QString device = "class/drm/renderD128/device/";
    sysfs.putNode("1", "simd_count 128\ndevice_id 30032\nlocation_id 768\ndrm_render_minor 128");
    sysfs.put(device + "power/control", "auto\n");
    sysfs.put(device + "power/runtime_status", "active\n");
    sysfs.breakFile(device + "gpu_busy_percent");
    const auto [facts, broken] = sysfs.read();
    EXPECT_TRUE(mentions(describeFault(broken.of(facts.gpus[0])), {"Faulty: reading its load fails"}));
    EXPECT_EQ(std::pair(broken.countFree(facts), broken.countFaulty(facts)), std::pair(0, 1));
    EXPECT_TRUE(mentions(sharingWarnings(facts.gpus, broken, {}).join(' '), {"fault in GPU 0"}));

    sysfs.put(device + "power/runtime_status", "suspended\n");
    sysfs.put(device + "hwmon/hwmon1/temp1_input", "30000\n");
    const LiveUse asleep = sysfs.read().use;
    EXPECT_EQ(describeUse(asleep.of(facts.gpus[0]), facts.gpus[0]), QStringList{"Asleep"});
    EXPECT_EQ(asleep.countFree(facts), 1);

    const auto faultFor = [&facts](const QByteArray& reason) {
        const Sections output("@@ sensors\ngrep: renderD128/device/gpu_busy_percent: " + reason +
                              "\nrenderD128/device/mem_info_vram_used:1");
        return readLiveUse(output, facts).of(facts.gpus[0]).fault;
    };
    EXPECT_EQ(faultFor("Device or resource busy"), "reading its load fails with 'Device or resource busy'");
    EXPECT_EQ(faultFor("Operation not supported"), "");
}

TEST(GpuProbe, AnIdleRadeonIsLeftAloneForLongEnoughToFallAsleep)
{
    const Sysfs sysfs;
    const QString device = "class/drm/renderD128/device/";
    sysfs.putNode("1", "simd_count 128\ndevice_id 30032\nlocation_id 768\ndrm_render_minor 128");
    sysfs.put(device + "power/control", "auto\n");
    sysfs.put(device + "power/runtime_status", "active\n");
    sysfs.put(device + "gpu_busy_percent", "2\n");
    const auto [facts, first] = sysfs.read();
    const std::vector<Gpu> resting = first.resting(facts, first.readAt.addSecs(6));
    ASSERT_EQ(liveUseCommand(resting).arguments.back(), "renderD128");

    sysfs.put(device + "gpu_busy_percent", "50\n");
    LiveUse second = sysfs.read({}, "renderD128").use;
    EXPECT_FALSE(second.of(facts.gpus[0]).busyPercent);
    keepSensorReadings(second, first, resting);
    EXPECT_EQ(second.of(facts.gpus[0]).busyPercent, 2);
    EXPECT_TRUE(second.resting(facts, first.readAt.addSecs(15)).empty());

    EXPECT_TRUE(sysfs.read().use.resting(facts, first.readAt).empty()) << "It is at work.";
    sysfs.put(device + "gpu_busy_percent", "0\n");
    sysfs.put(device + "power/control", "on\n");
    EXPECT_TRUE(sysfs.read().use.resting(facts, first.readAt).empty()) << "It never sleeps.";
}

TEST(GpuProbe, AGb10IsJudgedWithoutItsMemoryAndAGpuThatNeedsAResetIsFaulty)
{
    const Sysfs sysfs;
    sysfs.putNvidiaSmi(R"(case $1 in
        *driver_version*) printf 'GPU-%s, 0000000F:0%s:00.0, 580.1, [N/A], NVIDIA GB10, 12.1\n' a 1 b 2 c 3 d 4 ;;
        *utilization*) printf '%s\n' 'GPU-a, 0000000F:01:00.0, [N/A], [N/A], 0, 30, 4.5, [N/A]' \
            'GPU-b, 0000000F:02:00.0, [N/A], [N/A], 96, 60, 50.0, [N/A]' 'GPU-c, 0000000F:03:00.0, [N/A], [N/A], 0, 30, 9, [N/A]' \
            'GPU-d, 0000000F:04:00.0, 0, 81559, [N/A], [GPU requires reset], [N/A], 700.00' ;;
        *apps*) echo 'GPU-c, 4194304, 8900, python3' ;;
        esac)");
    const auto [facts, use] = sysfs.read();
    EXPECT_EQ(stableNames(selectGpus(facts, "free:1", use)), "000f:01:00.0");
    EXPECT_EQ(use.countFree(facts), 1);
    EXPECT_EQ(use.of(facts.gpus[3]).fault, "nvidia-smi says [GPU requires reset]");
}

TEST(GpuProbe, VirtualFunctionsHaveTheirNames)
{
    const Sysfs sysfs;
    int number = 0;
    for (const int id : {0x75b0, 0x75b3, 0x74a8, 0x74b6, 0x74bc}) {
        ++number;
        sysfs.putNode(QString::number(number),
                      QString("simd_count 4\ndevice_id %1\nlocation_id %2").arg(id).arg(number << 8).toUtf8());
    }
    const HostFacts facts = sysfs.read().facts;
    EXPECT_EQ(facts.targets(), (QStringList{"gfx950", "gfx942"}));
    EXPECT_FALSE(facts.gpuSummary().contains("AMD GPU"));
}

TEST(GpuProbe, ACardWithoutItsDriverIsPointedOut)
{
    const Sysfs sysfs;
    sysfs.put("bus/pci/devices/0000:05:00.0/uevent",
              "PCI_CLASS=120000\nMODALIAS=pci:v00001002d000074A1sv00001002sd000074A1bc12sc00i00\n");
    sysfs.put("bus/pci/devices/0000:05:00.1/uevent",
              "MODALIAS=pci:v00001002d0000AB30sv00001002sd0000AB30bc04sc03i00\n");
    sysfs.put("bus/pci/devices/0000:06:00.0/uevent",
              "MODALIAS=pci:v000010DEd00002330sv000010DEsd000016C1bc03sc02i00\n");
    sysfs.putNvidiaSmi("echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18");
    const HostFacts facts = sysfs.read().facts;
    EXPECT_EQ(facts.amdDriver.cardsOnBus, 1);
    const std::vector<HealthIssue> issues = checkHealth(facts);
    ASSERT_EQ(issues.size(), 3);
    EXPECT_EQ(issues[1].fix, "sudo modprobe amdgpu");
    EXPECT_TRUE(mentions(issues[2].detail, {"version mismatch"}));
}

} // namespace rockyard
