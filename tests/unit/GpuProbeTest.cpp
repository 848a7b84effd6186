#include "core/hosts/AmdGpus.h"
#include "core/hosts/HostFilter.h"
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
