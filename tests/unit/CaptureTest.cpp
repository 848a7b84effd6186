#include "core/base/Quoting.h"
#include "tests/unit/Sysfs.h"

namespace rockyard {

/// Files captured on real machines, which are not ours to ship. docs/testing.md says where they are from.
class Captures : public testing::Test {
protected:
    void SetUp() override
    {
        if (m_folder.isEmpty()) {
            GTEST_SKIP() << "ROCKYARD_HOST_CAPTURES names no folder";
        }
    }

    Sysfs::Reading readAmd(const QString& name) const { return Sysfs().read(m_folder + '/' + name + "/sys"); }

    /// A capture has every column with its unit, so this picks those that are asked for.
    Sysfs::Reading readNvidia(const QString& name) const
    {
        const Sysfs sysfs;
        sysfs.putNvidiaSmi("cd " + shellQuote(m_folder + '/' + name).toUtf8() + R"(
            case $1 in -L) exec cat list.txt ;; --query-gpu=*) file=query-gpu ;; *) file=compute-apps ;; esac
            awk -F ', ' -v wanted="${1#*=}" '
                NR == 1 { for (i = 1; i <= NF; i++) { sub(/ \[.*/, "", $i); column[$i] = i }; next }
                { count = split(wanted, names, ",")
                  for (i = 1; i <= count; i++) {
                      value = $(column[names[i]]); sub(/ (MiB|%|W)$/, "", value)
                      printf "%s%s", value, i < count ? ", " : "\n" } }' $file.load.csv)");
        return sysfs.read();
    }

    static QStringList addresses(const HostFacts& facts)
    {
        QStringList found;
        std::ranges::transform(facts.wholeGpus(), std::back_inserter(found),
                               [](const GpuParts& parts) { return parts.front().pci.left(7); });
        return found;
    }

private:
    QString m_folder = qEnvironmentVariable("ROCKYARD_HOST_CAPTURES");
};

TEST_F(Captures, KfdTrees)
{
    struct Answer {
        QString capture;
        QString summary;
        QString target;
        int computeUnits;
        QString firstAddress;
        int lastMinor;
        qint64 wholeBytes;
        bool isApu = false;
    };
    for (const Answer& answer : std::vector<Answer>{
             {"mi210-x8", "8 × Instinct MI210", "gfx90a", 104, "0000:63:00.0", 135, 0},
             {"mi300x-x8-cpx", "8 × Instinct MI300X (63 partitions)", "gfx942", 38, "0000:05:00.0", 190, 0},
             {"mi308x-x8-cpx", "8 × Instinct MI308X (32 partitions)", "gfx942", 20, "0000:0a:00.0", 187, 206141652992},
             {"vega10-2018", "1 × Instinct MI25", "gfx900", 64, "0000:19:00.0", 128, 17163091968},
             {"phoenix-apu", "1 × Radeon Graphics (Phoenix)", "gfx1103", 12, "0000:64:00.0", 128, 31433977856, true},
             {"strixpoint-apu", "1 × Radeon 880M/890M", "gfx1150", 12, "0000:c1:00.0", 128, 16441004032, true},
             {"mi300x-spx-node", "1 × Instinct MI300X", "gfx942", 304, "0000:26:00.0", 0, 206141652992},
             {"mi350x-node", "1 × Instinct MI350X", "gfx950", 256, "0000:83:00.0", 0, 309220868096},
             {"rx9070xt-node", "1 × Radeon RX 9070", "gfx1201", 64, "0000:83:00.0", 0, 17095983104}}) {
        SCOPED_TRACE(answer.capture.toStdString());
        const HostFacts facts = readAmd(answer.capture).facts;
        ASSERT_EQ(facts.gpuSummary(), answer.summary);
        EXPECT_EQ(facts.gpus.front().pci, answer.firstAddress);
        EXPECT_EQ(facts.gpus.back().device, QString("/dev/dri/renderD%1").arg(answer.lastMinor));
        for (const Gpu& gpu : facts.gpus) {
            EXPECT_EQ(std::tie(gpu.target, gpu.computeUnits, gpu.wholeMemoryBytes, gpu.isApu),
                      std::tie(answer.target, answer.computeUnits, answer.wholeBytes, answer.isApu));
        }
    }
}

TEST_F(Captures, OrderAndPartitions)
{
    const HostFacts mi210 = readAmd("mi210-x8").facts;
    EXPECT_EQ(addresses(mi210).join(' '), "0000:63 0000:43 0000:03 0000:26 0000:e3 0000:c3 0000:83 0000:a3");
    EXPECT_EQ(mi210.gpus.at(2).device, "/dev/dri/renderD130");
    const HostFacts mi300x = readAmd("mi300x-x8-cpx").facts;
    EXPECT_EQ(addresses(mi300x).join(' '), "0000:05 0000:27 0000:47 0000:65 0000:85 0000:a7 0000:c7 0000:e5");
    EXPECT_EQ(mi300x.wholeGpus().back().size(), 7);
    const HostFacts mi308x = readAmd("mi308x-x8-cpx").facts;
    QStringList sorted = addresses(mi308x);
    sorted.sort();
    EXPECT_EQ(sorted.join(' '), "0000:0a 0000:80 0000:a4 0000:c8 0001:0b 0001:81 0001:a5 0001:c9");
    EXPECT_EQ(mi308x.gpus.at(0).memoryBytes, 51539607552);
    EXPECT_EQ(mi308x.gpus.at(3).memoryBytes, 51522830336);
    EXPECT_EQ(mi308x.gpus.at(4).device, "/dev/dri/renderD136");
}

TEST_F(Captures, Sensors)
{
    const auto describe = [this](const QString& capture) {
        const auto [pci, use] = *readAmd(capture).use.gpus.begin();
        QStringList words{pci};
        for (const std::optional<double>& value :
             std::initializer_list<std::optional<double>>{use.busyPercent, use.usedBytes, use.totalBytes, use.celsius,
                                                          use.junctionCelsius, use.watts, use.capWatts}) {
            words << (value ? QString::number(*value, 'g', 12) : "-");
        }
        return words.join(' ');
    };
    EXPECT_EQ(describe("rx6900xt-drm"), "0000:0c:00.0 3 668274688 17163091968 56 59 36 289");
    EXPECT_EQ(describe("rx7900xtx-drm"), "0000:03:00.0 3 - - 53 61 68 290");
    EXPECT_EQ(describe("rx9070xt-drm"), "0000:0f:00.0 3 - - 42 45 55 120");
    EXPECT_EQ(describe("phoenix-apu"), "0000:64:00.0 0 1272893440 4294967296 25 - 3.103 -");
    EXPECT_EQ(describe("strixpoint-apu"), "0000:c1:00.0 3 514580480 536870912 38 - 9.087 -");
}

TEST_F(Captures, NvidiaSmi)
{
    const auto describe = [this](const QString& capture) {
        const auto [facts, live] = readNvidia(capture);
        const GpuUse use = live.of(facts.gpus.at(0));
        QStringList words{facts.gpus[0].name, facts.nvidiaDriver.version, facts.gpus[0].target};
        for (const qint64 number : {use.usedBytes.value_or(0) >> 20, facts.gpus[0].wholeMemoryBytes >> 20,
                                    qint64{use.busyPercent.value_or(-1)}, qint64{std::ssize(use.processes)}}) {
            words << QString::number(number);
        }
        std::ranges::transform(facts.gpus, std::back_inserter(words), &Gpu::partitionMode);
        return words.join(' ').trimmed();
    };
    EXPECT_EQ(describe("nvidia-h100"), "NVIDIA H100 80GB HBM3 590.48.01 sm_90 19818 81559 100 3");
    EXPECT_EQ(describe("nvidia-h100-mig"),
              "NVIDIA H100 80GB HBM3 590.48.01 sm_90 11125 81559 -1 3 3g.40gb 2g.20gb 1g.10gb 1g.10gb");
    EXPECT_EQ(describe("nvidia-h200-mig"),
              "NVIDIA H200 590.48.01 sm_90 16959 143771 -1 3 1c.3g.71gb 2c.3g.71gb 2g.35gb 1g.18gb 1g.18gb");
    EXPECT_EQ(describe("nvidia-l40s"), "NVIDIA L40S 595.80 sm_89 1235 46068 9 2");
    EXPECT_EQ(describe("nvidia-rtx4080-super"), "NVIDIA GeForce RTX 4080 SUPER 595.71.05 sm_89 1474 16376 7 3");
}

} // namespace rockyard
