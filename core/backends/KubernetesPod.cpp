#include "core/backends/KubernetesPod.h"

#include "core/backends/ImageVariables.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace rockyard {
namespace {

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

void writeVolumes(PodWriter& pod, const ContainerSpec& spec)
{
    const std::vector<Mount>& mounts = spec.mounts;
    pod.list("volumes", std::ssize(mounts) + (spec.sharedGigabytes == 0 ? 0 : 1), [&](qsizetype index) {
        pod.put("name", volumeName(index, mounts));
        if (index < std::ssize(mounts)) {
            pod.map("hostPath", [&] { pod.put("path", mounts[index].source); });
            return;
        }
        pod.map("emptyDir", [&] {
            pod.put("medium", "Memory");
            pod.put("sizeLimit", QString("%1Gi").arg(spec.sharedGigabytes));
        });
    });
}

void writeContainerSettings(PodWriter& pod, const ContainerSpec& spec)
{
    if (!spec.startFolder().isEmpty()) {
        pod.put("workingDir", spec.startFolder());
    }
    QMap<QString, QString> variables{{"HOME", spec.workspace.isEmpty() ? "/tmp" : spec.workspace}};
    for (const Correction& correction : correctImageVariables(spec, variables["HOME"])) {
        variables.insert(correction.variables);
    }
    const QStringList work = spec.startup.command.isEmpty() ? Startup{spec.startup.setup}.once({"sleep", "infinity"})
                                                            : spec.startup.once({});
    std::vector<std::string> command;
    for (QString word : cacheSeeder(variables.keys()) + work) {
        command.push_back(word.replace('$', "$$").toStdString());
    }
    pod.putWords("command", command);
    variables.insert(spec.variables);
    variables.insert(spec.secrets);
    pod.list("env", variables.size(), [&, names = variables.keys()](qsizetype index) {
        pod.put("name", names[index]);
        if (spec.secrets.contains(names[index])) {
            pod.map("valueFrom", [&] {
                pod.map("secretKeyRef", [&] {
                    pod.put("name", plainName(spec.secrets[names[index]]));
                    pod.put("key", names[index]);
                });
            });
            return;
        }
        // Kubernetes expands $(NAME), and reads $$ as $.
        pod.put("value", QString(variables[names[index]]).replace('$', "$$"));
    });
    pod.list("ports", spec.ports.size(), [&](qsizetype index) { pod.put("containerPort", spec.ports[index]); });
    pod.list("volumeMounts", std::ssize(spec.mounts) + (spec.sharedGigabytes == 0 ? 0 : 1), [&](qsizetype index) {
        const Mount mount = index < std::ssize(spec.mounts) ? spec.mounts[index] : Mount{{}, "/dev/shm"};
        pod.put("name", volumeName(index, spec.mounts));
        pod.put("mountPath", mount.target);
        pod.put("readOnly", mount.readOnly);
    });
    std::vector<std::string> capabilities;
    for (const auto& [wanted, name] : {std::pair(spec.debug, "SYS_PTRACE"), {spec.rdma, "IPC_LOCK"}}) {
        if (wanted) {
            capabilities.emplace_back(name);
        }
    }
    if (!capabilities.empty()) {
        pod.map("securityContext", [&] { pod.map("capabilities", [&] { pod.putWords("add", capabilities); }); });
    }
}

void writePodLimits(PodWriter& pod, const ContainerSpec& spec, const char* gpuResource)
{
    const Limits& limits = spec.limits;
    if (spec.gpuCount == 0 && limits.cpus <= 0 && limits.memoryBytes == 0) {
        return;
    }
    pod.map("resources", [&] {
        pod.map("limits", [&] {
            if (spec.gpuCount > 0) {
                pod.put(gpuResource, spec.gpuCount);
            }
            if (limits.cpus > 0) {
                pod.put("cpu", QString::number(limits.cpus));
            }
            if (limits.memoryBytes > 0) {
                pod.put("memory", QString("%1Mi").arg(limits.memoryBytes >> 20));
            }
        });
    });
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

QString plainName(const QString& text)
{
    static const QRegularExpression unfit("[^a-z0-9]+");
    const QString name = text.toLower().left(63).split(unfit, Qt::SkipEmptyParts).join('-');
    return name.isEmpty() ? "rockyard" : name;
}

QString renderPod(const HostFacts& host, const ContainerSpec& spec, const QString& name, const QString& image)
{
    const bool isNvidia = !host.gpus.empty() && std::ranges::none_of(host.gpus, &Gpu::isAmd);
    PodWriter pod;
    pod.put("apiVersion", "v1");
    pod.put("kind", "Pod");
    pod.map("metadata", [&] { pod.put("name", plainName(name)); });
    pod.map("spec", [&] {
        pod.put("restartPolicy", "Never");
        pod.put("hostIPC", spec.sharedGigabytes == 0);
        pod.put("hostNetwork", spec.rdma || spec.hostNetwork);
        pod.map("securityContext", [&] { writePodIdentity(pod, host); });
        pod.list("containers", 1, [&](qsizetype) {
            pod.put("name", "main");
            pod.put("image", image);
            writePodLimits(pod, spec, isNvidia ? "nvidia.com/gpu" : "amd.com/gpu");
            writeContainerSettings(pod, spec);
        });
        writeVolumes(pod, spec);
    });
    const QString lost = spec.limits.ulimits.keys().join(", ");
    return (lost.isEmpty() ? QString() : QString("# A Pod can't set these limits: %1.\n").arg(lost)) + pod.finish();
}

} // namespace rockyard
