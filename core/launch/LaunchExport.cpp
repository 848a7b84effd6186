#include "core/launch/LaunchExport.h"

#include "core/backends/KubernetesPod.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/launch/SlurmLaunch.h"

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
    if (!host.cluster) {
        image.reference = nameElsewhere(image, registry);
        image.id.clear();
        remark = pushRemark(image, image.reference) +
                 QString("# The mounts have the paths that they have on %1.\n").arg(host.hostName);
    }
    SlurmPlan plan = planSlurmLaunch(host, image, options);
    QString script = "#!/bin/sh\n#SBATCH --job-name=" + plainName(imageStem(image.reference)) + '\n';
    QStringList pyxis{"exec", "srun"};
    for (const QString& flag : plan.launch.arguments()) {
        if (flag.startsWith("--container-")) {
            pyxis << flag;
        } else {
            script += "#SBATCH " + flag + '\n';
        }
    }
    script += QString("# Runs a command in %1: sbatch THIS_FILE python3 train.py\n").arg(image.reference) + remark +
              hostScript("slurm/needs-command");
    if (!plan.variables.isEmpty()) {
        script += "export ROCKYARD_VARIABLES=" + shellQuote(plan.variables) + '\n';
    }
    if (plan.usesPyxis) {
        return script + shellJoin(pyxis + plan.task) + " \"$@\"\n";
    }
    // By name, so that the script follows a rebuild.
    QStringList arguments = plan.task.mid(4);
    arguments.replace(1, image.id.isEmpty() ? arguments[1] : image.reference);
    return script + "set -- " + shellJoin(arguments) + " \"$@\"\n\n" + plan.task[2];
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
