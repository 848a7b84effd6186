#include "core/launch/ImageFit.h"

#include "core/base/Yaml.h"

#include <QVersionNumber>

namespace rockyard {
namespace {

struct FitTable {
    struct Driver {
        QString cameWith;
        QString oldest;
        QString newest;
    };
    QMap<QString, Driver> drivers;
    QMap<QString, QString> firstReleases;
    QMap<QString, std::pair<QString, QString>> standIns;
};

const FitTable& fitTable()
{
    static const FitTable table = [] {
        const YamlValue file = YamlValue::load(":/rocm-fit.yaml");
        FitTable read;
        for (const YamlValue& row : file["drivers"].entries()) {
            read.drivers[row.key()] = {row["cameWith"].text(), row["oldest"].text(), row["newest"].text()};
        }
        for (const YamlValue& row : file["targets"].entries()) {
            read.firstReleases[row.key()] = row.text();
        }
        for (const YamlValue& row : file["standIns"].entries()) {
            read.standIns[row.key()] = {row["target"].text(), row["override"].text()};
        }
        return read;
    }();
    return table;
}

bool isEarlierRelease(const QString& first, const QString& second)
{
    const auto release = [](const QString& text) { return QVersionNumber::fromString(text.section('.', 0, 1)); };
    return !first.isEmpty() && !second.isEmpty() && release(first) < release(second);
}

} // namespace

QStringList targetWarnings(const ImageFacts& image, const std::vector<Gpu>& gpus, const QMap<QString, QString>& env)
{
    const QString variable = "HSA_OVERRIDE_GFX_VERSION";
    if (image.targets.isEmpty() || env.contains(variable) || image.env.contains(variable)) {
        return {};
    }
    QStringList warnings;
    for (const Gpu& gpu : gpus) {
        if (gpu.isAmd() && !image.targets.contains(gpu.target)) {
            const auto [twin, value] = fitTable().standIns.value(gpu.target);
            warnings << tr("The image was built for %1, not for this host's %2. ")
                                .arg(image.targets.join(", "), gpu.target) +
                            (image.targets.contains(twin)
                                 ? tr("To run its %1 kernels here, add %2=%3 under Variables (--env).")
                                       .arg(twin, variable, value)
                                 : tr("Rebuild it on this host, or its kernels may not run."));
        }
    }
    warnings.removeDuplicates();
    return warnings;
}

QStringList rocmWarnings(const QString& version, const HostFacts& host, const std::vector<Gpu>& gpus)
{
    if (std::ranges::none_of(gpus, &Gpu::isAmd)) {
        return {};
    }
    QStringList warnings;
    const FitTable::Driver driver = fitTable().drivers.value(host.amdDriver.version.section('.', 0, 1));
    if (const bool tooNew = isEarlierRelease(driver.newest, version);
        tooNew || isEarlierRelease(version, driver.oldest)) {
        warnings << tr("The image has ROCm %1, and the driver of %2 is amdgpu %3, from ROCm %4. They may not work "
                       "together: %5.")
                        .arg(version.section('.', 0, 1), host.hostName, host.amdDriver.version, driver.cameWith,
                             tooNew ? tr("use ROCm %1 or earlier, or have the driver updated").arg(driver.newest)
                                    : tr("use ROCm %1 or later").arg(driver.oldest));
    }
    for (const Gpu& gpu : gpus) {
        if (const QString needed = fitTable().firstReleases.value(gpu.target); isEarlierRelease(version, needed)) {
            warnings << tr("The image has ROCm %1, but %2 needs ROCm %3 or later.")
                            .arg(version.section('.', 0, 1), gpu.target, needed);
        }
    }
    warnings.removeDuplicates();
    return warnings;
}

} // namespace rockyard
