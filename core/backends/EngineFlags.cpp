#include "core/backends/EngineFlags.h"

#include "core/backends/GpuFlags.h"
#include "core/backends/ImageVariables.h"
#include "core/base/Text.h"

namespace rockyard {
namespace {

// A field of --mount, which both engines read as CSV.
QString mountField(const QString& text)
{
    return text.contains(',') || text.contains('"') ? '"' + QString(text).replace('"', R"("")") + '"' : text;
}

class EngineRenderer {
public:
    EngineRenderer(const HostFacts& host, const ContainerSpec& spec)
        : m_host(host), m_engine(host.requireEngine()), m_spec(spec), m_image(spec.image),
          m_isPersistent(spec.lifetime == Lifetime::Persistent), m_hasHome(spec.lifetime != Lifetime::OneCommand)
    {
    }

    LaunchPlan render()
    {
        addGpus();
        m_plan.notes << m_spec.notes;
        addMounts();
        addIdentity();
        addNetwork();
        addSharedMemory();
        addSwitches();
        addLimits();
        addProcesses();
        addVariables();
        m_plan.startup = m_spec.startup;
        return m_plan;
    }

private:
    void add(const QStringList& arguments, const QString& reason) { m_plan.flags.push_back({arguments, reason}); }

    void addGpus()
    {
        const std::vector<Gpu>& gpus = m_spec.gpus;
        if (m_engine.isDesktop && !m_host.isWsl && !gpus.empty()) {
            m_plan.notes << tr("Docker Desktop runs containers in a virtual machine, which has no GPU. Switch to the "
                               "host's own engine with: docker context use default");
            return;
        }
        m_plan = planGpuAccess(m_host, gpus);
        m_plan.gpuFlagCount = static_cast<int>(m_plan.flags.size());
        if (m_host.gpus.empty() && m_spec.wantsGpus) {
            if (m_host.isWsl) {
                addWslGpus(m_plan, m_host);
            } else {
                m_plan.notes << tr("%1 has no AMD GPU. The container can compile GPU code, but not run it.")
                                    .arg(m_host.hostName);
            }
        }
    }

    void addMounts()
    {
        m_plan.workspace = m_spec.workspace;
        m_plan.mounts = m_spec.mounts;
        m_plan.syncedCopy = m_spec.syncedCopy;
        for (const Mount& mount : m_plan.mounts) {
            if (!m_plan.workspace.isEmpty() && &mount == &m_plan.mounts.front()) {
                add(bindArguments(mount), tr("Your workspace, at the same path as on the host."));
            } else if (mount.source == m_spec.syncedCopy) {
                add(bindArguments(mount), m_spec.lifetime == Lifetime::Run
                                              ? tr("A copy of your folder as it was when you submitted the run.")
                                              : tr("The host's copy of your folder, which is synced with your edits."));
            } else if (mount.source == m_spec.outputFolder) {
                add(bindArguments(mount), tr("The run's outputs. ROCKYARD_OUTPUT names this folder."));
            } else {
                add(bindArguments(mount), mount.readOnly ? tr("Your data, mounted read-only.")
                                                         : tr("Your data, mounted for reading and writing."));
            }
        }
        if (!m_spec.startFolder().isEmpty()) {
            add({"--workdir", m_spec.startFolder()}, m_spec.workFolder.isEmpty()
                                                         ? tr("The workspace is the working folder.")
                                                         : tr("This is the working folder."));
        }
        addGroupsForMounts();
        if (m_host.selinuxEnforcing && !m_plan.flags.empty()) {
            add({"--security-opt", "label=disable"}, tr("SELinux would otherwise block the devices and the mounts."));
        }
    }

    void addGroupsForMounts()
    {
        const QStringList added = m_plan.addedGroups();
        QStringList arguments;
        for (const uint group : m_host.account.otherGroups) {
            if (!added.contains(QString::number(group))) {
                arguments << "--group-add" << QString::number(group);
            }
        }
        if (m_plan.mounts.empty() || arguments.isEmpty() || m_host.account.uid == 0 || added.contains("keep-groups")) {
            return;
        }
        if (!m_engine.rootless || (m_engine.isPodman() && m_engine.runtime == "crun")) {
            add(m_engine.rootless ? QStringList{"--group-add", "keep-groups"} : arguments,
                tr("Your groups, so that you can use files that your team shares."));
        } else if (std::ranges::any_of(m_plan.mounts, [this](const Mount& mount) {
                       return !isWithin(mount.source, m_host.account.home);
                   })) {
            m_plan.notes << tr("This engine can't pass your groups into a container, so you can't open mounted files "
                               "that only a group may use.");
        }
    }

    void addIdentity()
    {
        const Account& account = m_host.account;
        if (m_engine.rootless && m_engine.isPodman()) {
            add({"--userns=keep-id"}, tr("Your user id is the same inside the container as on the host."));
        }
        if (m_host.actsAsRootInside()) {
            add({"--user", "0:0"}, account.uid == 0
                                       ? tr("You are root on the host, so you are root in the container.")
                                       : tr("In rootless Docker, root in the container is your own user on the host."));
        } else {
            add({"--user", QString("%1:%2").arg(account.uid).arg(account.gid)},
                tr("The container runs as your user, so the files that you create are yours."));
        }
        // A persistent container gets a real home and name after it starts. For one command there is no such moment.
        const QString home = m_hasHome || account.uid == 0 ? account.home : "/tmp";
        add({"--env", "HOME=" + home, "--env", "USER=" + account.name},
            tr("Programs need a writable home folder for their caches."));
        if (!m_isPersistent && !m_engine.isPodman() && account.inPasswdFile && !m_host.actsAsRootInside()) {
            add(bindArguments({"/etc/passwd", "/etc/passwd", true}),
                tr("This gives your user id a name in the container."));
        }
        if (m_hasHome && account.uid != 0) {
            addHome(home);
        }
        if (m_hasHome && account.uid == 0) {
            addCachesOfRoot();
        } else {
            addCorrections(m_spec, m_host.actsAsRootInside() ? QString() : home);
        }
    }

    // A volume over /root would hide what the next build of the image has there, so only the caches move into one.
    void addCachesOfRoot()
    {
        const QString usual = "/root/.cache";
        const bool isMounted = std::ranges::any_of(m_plan.mounts, [&](const Mount& mount) {
            return isWithin(usual, mount.target) || isWithin(mount.target, usual);
        });
        if (isMounted || !m_image.settingsAreKnown) {
            addCorrections(m_spec, {});
            return;
        }
        ContainerSpec spec = m_spec;
        spec.image.env["XDG_CACHE_HOME"] = m_image.env.value("XDG_CACHE_HOME", usual);
        addVolume("/root/.rockyard", tr("Your caches and models are kept when the container is removed."));
        addCorrections(spec, "/root/.rockyard");
    }

    void addVolume(const QString& folder, const QString& reason)
    {
        m_plan.homeVolume = QString("rockyard-home-%1-%2").arg(m_host.account.uid).arg(imageStem(m_image.reference));
        const QString label = m_engine.isPodman() ? QString() : ",volume-label=" + ownerLabel(m_host.account);
        add({"--mount", QString("type=volume,src=%1,dst=%2%3").arg(m_plan.homeVolume, folder, label)}, reason);
    }

    void addCorrections(const ContainerSpec& spec, const QString& home)
    {
        for (const auto& [variables, reason] : correctImageVariables(spec, home)) {
            QStringList arguments;
            for (const auto& [name, value] : variables.asKeyValueRange()) {
                // A rootless engine's GPUs are chosen by one of those masks.
                if (name != "ROCR_VISIBLE_DEVICES" || m_plan.arguments().filter(name).isEmpty()) {
                    arguments << "--env" << name + '=' + value;
                }
            }
            if (!arguments.isEmpty()) {
                add(arguments, reason);
            }
        }
    }

    void addHome(const QString& home)
    {
        const auto holdsHome = [&home](const Mount& mount) { return isWithin(home, mount.target); };
        const bool isMounted = std::ranges::any_of(m_plan.mounts, holdsHome);
        if (isMounted && std::ranges::all_of(m_plan.mounts,
                                             [&](const Mount& mount) { return mount.readOnly || !holdsHome(mount); })) {
            throw Error(
                tr("A read-only mount over %1 would leave pip and the caches with no writable home folder.").arg(home),
                tr("Mount it at another path in the container, such as /data."));
        }
        const bool hasVolume = !isMounted && home.size() > 1 && !home.contains(',') && !home.contains('"');
        if (hasVolume) {
            addVolume(home, tr("Your home folder and its caches are kept when the container is removed."));
        }
        const bool lasts = hasVolume || std::ranges::count(m_plan.mounts, home, &Mount::target) > 0;
        if (lasts && m_spec.startFolder().isEmpty()) {
            add({"--workdir", home}, tr("You start in your home folder, where files are kept."));
        }
        if (m_image.settingsAreKnown && !m_image.env.contains("TORCHINDUCTOR_CACHE_DIR")) {
            add({"--env", "TORCHINDUCTOR_CACHE_DIR=" + home + "/.cache/torchinductor"},
                tr("torch.compile would otherwise keep its cache in /tmp."));
        }
        if (m_host.actsAsRootInside()) {
            return;
        }
        // What pip built against one image must not shadow the packages of the next.
        QString packages = home + "/.rockyard/python-" + QString(m_image.id).remove("sha256:").left(12);
        if (!m_image.editable.isEmpty()) {
            packages += '-' + shortHash(m_plan.workspace).left(6); // Each workspace has checkouts of its own.
        }
        add({"--env", "PYTHONUSERBASE=" + packages, "--env", "PIP_BREAK_SYSTEM_PACKAGES=1"},
            tr("pip installs into your home folder, separately for each image."));
        if (!m_image.settingsAreKnown) {
            m_plan.notes << tr("The engine does not report this image's PATH, so it is left unchanged. Programs that "
                               "pip installs are in %1/bin.")
                                .arg(packages);
            return;
        }
        const QString path = m_image.env.value("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
        add({"--env", "PATH=" + packages + "/bin:" + path},
            tr("The programs that pip installs come first on the PATH."));
    }

    void addNetwork()
    {
        m_plan.ports = m_spec.ports;
        if (!m_spec.rdma && !m_spec.hostNetwork && m_engine.hasOwnNetwork) {
            return;
        }
        const QString reason = m_spec.hostNetwork ? tr("You chose the host's network.")
                                                  : tr("This engine can't give containers a network of their own.");
        add({"--network=host"}, m_spec.rdma ? tr("RDMA needs the host's network addresses.") : reason);
        if (!m_plan.ports.isEmpty()) {
            m_plan.notes << tr("The container shares the host's network, so other users of the host can reach its "
                               "ports. Have its servers listen on 127.0.0.1 and ask for a token.");
        }
    }

    void addSharedMemory()
    {
        if (m_spec.sharedGigabytes == 0) {
            add({"--ipc=host"}, tr("The container uses the host's shared memory, with the host's limit."));
            return;
        }
        const qint64 wanted = qint64{m_spec.sharedGigabytes} << 10;
        const qint64 megabytes = std::clamp<qint64>(m_host.memoryBytes >> 20, 64, wanted);
        add({QString("--shm-size=%1m").arg(megabytes)},
            megabytes < wanted
                ? tr("The host has no more memory than this. Multi-process jobs need more than the default 64 MB.")
                : tr("Multi-process jobs need more than the default 64 MB of shared memory."));
    }

    void addSwitches()
    {
        if (m_spec.debug) {
            add(debuggingArguments(), tr("Debuggers and profilers can attach."));
        }
        if (m_spec.rdma && !m_host.devices.contains("/dev/infiniband")) {
            m_plan.notes << tr("RDMA is switched on, but %1 has no RDMA device.").arg(m_host.hostName);
        } else if (m_spec.rdma) {
            add(rdmaArguments(), tr("The RDMA devices, and the right to lock memory for them."));
            addLockedMemory();
        }
    }

    void addLockedMemory()
    {
        if (m_spec.limits.ulimits.contains("memlock")) {
            return;
        }
        const qint64 ceiling = m_engine.mostLockedBytes;
        add({"--ulimit", QString("memlock=%1:%1").arg(ceiling)},
            tr("RDMA's queues lock more memory than the default allows."));
        if (ceiling >= 0 && ceiling < 1LL << 30) {
            m_plan.notes << tr("Containers on %1 may lock only %2, which is too little for RDMA. An administrator "
                               "must set memlock to unlimited in /etc/security/limits.conf.")
                                .arg(m_host.hostName, formatBytes(ceiling));
        }
    }

    void addLimits()
    {
        const Limits& limits = m_spec.limits;
        if (limits.cpus > 0) {
            // Docker refuses more than the host has.
            const double cpus = m_host.cpus > 0 ? std::min<double>(limits.cpus, m_host.cpus) : limits.cpus;
            add({QString("--cpus=%1").arg(cpus)}, tr("The CPU limit that you set."));
            if (cpus < limits.cpus) {
                m_plan.notes << tr("%1 has only %2 processors, so the limit 'cpus' is lowered to that.")
                                    .arg(m_host.hostName)
                                    .arg(cpus);
            }
        }
        if (limits.memoryBytes > 0) {
            add({QString("--memory=%1m").arg(limits.memoryBytes >> 20)}, tr("The memory limit that you set."));
        }
        if (m_engine.rootless && (limits.cpus > 0 || limits.memoryBytes > 0)) {
            m_plan.notes << tr(
                "A rootless engine limits processors and memory only where systemd hands it those cgroups.");
        }
        for (const auto& [name, value] : limits.ulimits.asKeyValueRange()) {
            add({"--ulimit", name + '=' + (name == "memlock" ? lockableOf(value) : value)},
                tr("A limit that you set."));
        }
    }

    /// With more, the container would not start.
    QString lockableOf(const QString& wanted)
    {
        const qint64 ceiling = m_engine.mostLockedBytes;
        QStringList parts;
        for (const QString& part : wanted.split(':')) {
            parts << (ceiling >= 0 && (part == "-1" || part.toLongLong() > ceiling) ? QString::number(ceiling) : part);
        }
        if (parts.join(':') != wanted) {
            m_plan.notes << tr("Containers on %1 may lock only %2, so the limit 'memlock' is lowered to that.")
                                .arg(m_host.hostName, formatBytes(ceiling));
        }
        return parts.join(':');
    }

    void addProcesses()
    {
        if (m_engine.hasInit) {
            add({"--init"}, tr("Signals reach the command, and finished processes are reaped."));
        }
        if (m_engine.limitsProcesses) {
            add({"--pids-limit=-1"}, tr("Podman would otherwise allow only 2,048 threads."));
        }
        QStringList usualLimits;
        for (const QString& limit : m_engine.limitFlags.filter("=")) {
            if (!m_spec.limits.ulimits.contains(limit.section('=', 0, 0))) {
                usualLimits << "--ulimit" << limit;
            }
        }
        if (!usualLimits.isEmpty()) {
            add(usualLimits,
                m_engine.isPodman()
                    ? tr("Root may not raise limits on this host.")
                    : tr("As many open files as the host allows. Docker 29 would otherwise allow only 1,024."));
        }
        if (m_isPersistent) {
            add({"--entrypoint", "sleep", "--no-healthcheck"},
                tr("This keeps the container running, in place of the image's own command."));
        }
        if (m_spec.lifetime == Lifetime::Run && m_host.account.killedAtLogout) {
            m_plan.notes << tr("%1 kills your processes when you log out, which would end this run. The host's health "
                               "checks say how to prevent that.")
                                .arg(m_host.hostName);
        } else if (m_hasHome && m_engine.rootless && m_host.account.endsAtLogout) {
            m_plan.notes << tr("%1 may stop this container when your last login there ends. To prevent that, run "
                               "'loginctl enable-linger' on it.")
                                .arg(m_host.hostName);
        }
    }

    void addVariables()
    {
        for (const auto& [variable, name] : m_spec.secrets.asKeyValueRange()) {
            add({"--env", variable}, tr("Your secret %1, from the keychain.").arg(name));
        }
        for (const auto& [variable, value] : m_spec.variables.asKeyValueRange()) {
            add({"--env", variable + '=' + value},
                tr("A variable that you set. Rockyard passes its value privately, so ps does not show it."));
        }
    }

    const HostFacts& m_host;
    const EngineFacts& m_engine;
    const ContainerSpec& m_spec;
    const ImageFacts& m_image;
    const bool m_isPersistent;
    const bool m_hasHome;
    LaunchPlan m_plan;
};

} // namespace

QStringList debuggingArguments()
{
    return {"--cap-add", "SYS_PTRACE", "--security-opt", "seccomp=unconfined"};
}

QStringList rdmaArguments()
{
    return {"--device", "/dev/infiniband", "--cap-add", "IPC_LOCK"};
}

QStringList bindArguments(const Mount& mount)
{
    // Unlike -v, this refuses a path that is not there, and doesn't make it as root.
    return {"--mount", QString("type=bind,%1,%2%3")
                           .arg(mountField("src=" + mount.source), mountField("dst=" + mount.target),
                                mount.readOnly ? ",readonly" : "")};
}

LaunchPlan renderForEngine(const HostFacts& host, const ContainerSpec& spec)
{
    return EngineRenderer(host, spec).render();
}

} // namespace rockyard
