#include "core/launch/LaunchExport.h"

#include "core/backends/KubernetesPod.h"
#include "core/backends/Scheduler.h"
#include "core/launch/Allocation.h"

namespace rockyard {
namespace {

QString nameElsewhere(const ImageFacts& image, const Registry& registry)
{
    return registry.isSet() && !image.recipe.isEmpty() ? registry.nameOf(image.reference) : image.reference;
}

QString pushRemark(const ImageFacts& image, const QString& name)
{
    return image.recipe.isEmpty() ? QString() : QString("# The nodes pull %1, so push it first.\n").arg(name);
}

} // namespace

QString writeSbatchScript(const HostFacts& host, ImageFacts image, const LaunchOptions& options,
                          const Registry& registry)
{
    QString remark;
    if (!schedulerOf(host).allocates()) {
        image.reference = nameElsewhere(image, registry);
        image.id.clear();
        remark = pushRemark(image, image.reference) +
                 QString("# The mounts have the paths that they have on %1.\n").arg(host.hostName);
    }
    return planAllocation(host, image, options).sbatchScript(image, remark);
}

QString writeKubernetesPod(const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                           const Registry& registry)
{
    const QString name = nameElsewhere(image, registry);
    return pushRemark(image, name) +
           renderPod(host, specifyForScheduler(host, image, request.options),
                     request.containerName.isEmpty() ? imageStem(image.reference) : request.containerName, name);
}

QString exportLaunch(Services& services, const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                     ExportForm form)
{
    const Registry registry = findRegistry(services);
    return form == ExportForm::Sbatch ? writeSbatchScript(host, image, withClusterDefaults(services, request), registry)
                                      : writeKubernetesPod(host, image, request, registry);
}

} // namespace rockyard
