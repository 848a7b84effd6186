#include "core/launch/LaunchExport.h"

#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/launch/LaunchFlags.h"
#include "core/launch/SlurmLaunch.h"

#include <yaml-cpp/yaml.h>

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

QString podName(const QString& text)
{
    static const QRegularExpression unfit("[^a-z0-9]+");
    const QString name = text.toLower().left(63).split(unfit, Qt::SkipEmptyParts).join('-');
    return name.isEmpty() ? "rockyard" : name;
}

/// Writes blocks of YAML. Users' text is always quoted, or Kubernetes would read 1 and no as a number and a switch.
class PodWriter {
public:
    PodWriter() { m_out << YAML::BeginMap; }

    template <class Value>
    void put(const char* key, const Value& value)
    {
        m_out << key << value;
    }
    void put(const char* key, const QString& text) { m_out << key << YAML::DoubleQuoted << text.toStdString(); }
    void putWords(const char* key, const std::vector<std::string>& words) { m_out << key << YAML::Flow << words; }

    void map(const char* key, const std::function<void()>& fill)
    {
        m_out << key << YAML::BeginMap;
        fill();
        m_out << YAML::EndMap;
    }

    /// Left out when there are no items.
    void list(const char* key, qsizetype count, const std::function<void(qsizetype)>& fill)
    {
        if (count == 0) {
            return;
        }
        m_out << key << YAML::BeginSeq;
        for (qsizetype index = 0; index < count; ++index) {
            m_out << YAML::BeginMap;
            fill(index);
            m_out << YAML::EndMap;
        }
        m_out << YAML::EndSeq;
    }

    QString finish()
    {
        m_out << YAML::EndMap;
        return QString::fromUtf8(m_out.c_str()) + '\n';
    }

private:
    YAML::Emitter m_out;
};

std::string volumeName(qsizetype index, const std::vector<Mount>& mounts)
{
    return index < std::ssize(mounts) ? "mount-" + std::to_string(index + 1) : "shared-memory";
}

void writeVolumes(PodWriter& pod, const std::vector<Mount>& mounts, const LaunchOptions& options)
{
    pod.list("volumes", std::ssize(mounts) + (options.hostIpc ? 0 : 1), [&](qsizetype index) {
        pod.put("name", volumeName(index, mounts));
        if (index < std::ssize(mounts)) {
            pod.map("hostPath", [&] { pod.put("path", mounts[index].source); });
            return;
        }
        pod.map("emptyDir", [&] {
            pod.put("medium", "Memory");
            pod.put("sizeLimit",
                    QString("%1Gi").arg(options.sharedGigabytes > 0 ? options.sharedGigabytes : usualSharedGigabytes));
        });
    });
}

void writeContainerSettings(PodWriter& pod, const LaunchPlan& plan, const LaunchOptions& options,
                            const LaunchDefaults& chosen)
{
    if (!plan.workspace.isEmpty()) {
        pod.put("workingDir", plan.workspace);
    }
    QMap<QString, QString> variables{{"HOME", plan.workspace.isEmpty() ? "/tmp" : plan.workspace}};
    variables.insert(options.env);
    variables.insert(options.secrets);
    pod.list("env", variables.size(), [&, names = variables.keys()](qsizetype index) {
        pod.put("name", names[index]);
        if (options.secrets.contains(names[index])) {
            pod.map("valueFrom", [&] {
                pod.map("secretKeyRef", [&] {
                    pod.put("name", podName(options.secrets[names[index]]));
                    pod.put("key", names[index]);
                });
            });
            return;
        }
        // Kubernetes expands $(NAME), and reads $$ as $.
        pod.put("value", QString(variables[names[index]]).replace('$', "$$"));
    });
    pod.list("ports", chosen.ports.size(), [&](qsizetype index) { pod.put("containerPort", chosen.ports[index]); });
    pod.list("volumeMounts", std::ssize(plan.mounts) + (options.hostIpc ? 0 : 1), [&](qsizetype index) {
        const Mount mount = index < std::ssize(plan.mounts) ? plan.mounts[index] : Mount{{}, "/dev/shm"};
        pod.put("name", volumeName(index, plan.mounts));
        pod.put("mountPath", mount.target);
        pod.put("readOnly", mount.readOnly);
    });
    std::vector<std::string> capabilities;
    for (const auto& [wanted, name] : {std::pair(chosen.debug, "SYS_PTRACE"), {chosen.rdma, "IPC_LOCK"}}) {
        if (wanted) {
            capabilities.emplace_back(name);
        }
    }
    if (!capabilities.empty()) {
        pod.map("securityContext", [&] { pod.map("capabilities", [&] { pod.putWords("add", capabilities); }); });
    }
}

void writePodIdentity(PodWriter& pod, const HostFacts& host)
{
    pod.put("runAsUser", host.account.uid);
    pod.put("runAsGroup", host.account.gid);
    if (const auto kfd = host.devices.find("/dev/kfd"); kfd != host.devices.end() && !kfd->second.openToAll) {
        pod.putWords("supplementalGroups", {std::to_string(kfd->second.groupId)});
    }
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
    QString script = "#!/bin/sh\n#SBATCH --job-name=" + podName(imageStem(image.reference)) + '\n';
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
    LaunchOptions options = request.options;
    options.slurm = {.runtime = "podman"};
    const LaunchPlan plan = planSlurmLaunch(host, image, options).launch;
    const LaunchDefaults chosen = options.over(image.launch);
    const int gpus = gpusToAskFor(host, options.gpus);
    const bool isNvidia = !host.gpus.empty() && std::ranges::none_of(host.gpus, &Gpu::isAmd);
    const QString name = nameElsewhere(image, registry);
    PodWriter pod;
    pod.put("apiVersion", "v1");
    pod.put("kind", "Pod");
    pod.map("metadata", [&] {
        pod.put("name", podName(request.containerName.isEmpty() ? imageStem(image.reference) : request.containerName));
    });
    pod.map("spec", [&] {
        pod.put("restartPolicy", "Never");
        pod.put("hostIPC", options.hostIpc);
        pod.put("hostNetwork", chosen.rdma);
        pod.map("securityContext", [&] { writePodIdentity(pod, host); });
        pod.list("containers", 1, [&](qsizetype) {
            pod.put("name", "main");
            pod.put("image", name);
            pod.putWords("command", {"sleep", "infinity"});
            if (gpus > 0) {
                pod.map("resources", [&] {
                    pod.map("limits", [&] { pod.put(isNvidia ? "nvidia.com/gpu" : "amd.com/gpu", gpus); });
                });
            }
            writeContainerSettings(pod, plan, options, chosen);
        });
        writeVolumes(pod, plan.mounts, options);
    });
    return pushRemark(image, name) + pod.finish();
}

QString exportLaunch(Services& services, const HostFacts& host, const ImageFacts& image, const LaunchRequest& request,
                     ExportForm form)
{
    const Registry registry = findRegistry(services);
    return form == ExportForm::Sbatch ? writeSbatchScript(host, image, withClusterDefaults(services, request), registry)
                                      : writeKubernetesPod(host, image, request, registry);
}

} // namespace rockyard
