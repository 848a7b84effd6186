#include "core/launch/AfterLaunch.h"

#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageFit.h"

namespace rockyard {
namespace {

CommandResult runInside(const Launched& launched, const QStringList& options, const QString& script,
                        const QStringList& arguments, const std::stop_token& stop)
{
    // An editable component may be compiled anew.
    return launched.host.connection->run(launched.host.callInside(launched.container, options, script, arguments), stop,
                                         std::chrono::hours(12));
}

/// Empty for a tool that has used a GPU.
QString failureOf(const QString& tool, const QString& status, const QString& output)
{
    if (status == "124") {
        return tr("%1 did not answer within two minutes.").arg(tool);
    }
    if (status != "0") {
        return tr("%1 failed in the container.").arg(tool);
    }
    return tool == "rocminfo" && !output.contains(QRegularExpression("Device Type: +GPU"))
               ? tr("rocminfo sees no GPU in the container.")
               : QString();
}

} // namespace

GpuCheck readGpuCheck(const Sections& output, const Launched& launched, const Diagnoser& diagnoser)
{
    GpuCheck check;
    if (launched.image.rocmVersion.isEmpty()) {
        check.warnings = rocmWarnings(output.text("rocm"), launched.host.facts, launched.plan.gpus);
    }
    for (const char* tool : {"rocminfo", "nvidia-smi", "PyTorch"}) {
        const QString part = output.text(QString("tried ") + tool);
        if (part.isEmpty()) {
            continue;
        }
        const QString printed = part.section('\n', 0, -2).trimmed();
        if (const QString problem = failureOf(tool, part.section('\n', -1), printed); !problem.isEmpty()) {
            check.failure = diagnoser.explained(
                {problem, tr("Run it in the shell to see more. The container works apart from that."),
                 printed.section('\n', -8)});
            break;
        }
        check.passed << tool;
    }
    return check;
}

GpuCheck checkGpus(const Launched& launched, const Folders& folders, const std::stop_token& stop)
{
    const std::vector<Gpu>& gpus = launched.plan.gpus;
    if (gpus.empty() && launched.plan.devices.isEmpty()) {
        return {};
    }
    const QString vendor = gpus.empty() || gpus.front().isAmd() ? "amd" : "nvidia";
    const CommandResult result = runInside(launched, {}, "launch/check-gpus", {vendor}, stop);
    GpuCheck check = readGpuCheck(Sections(plainText(result.out).toUtf8()), launched, Diagnoser(folders));
    const HostSession& host = launched.host;
    check.warnings << sharingWarnings(gpus, refreshLiveUse(*host.connection, host.facts, {}, stop), host.facts.account);
    return check;
}

void setUpEditable(const Launched& launched, const Folders& folders, const std::function<void(const QString&)>& report,
                   const std::stop_token& stop)
{
    constexpr int notPython = 3;
    const QString& workspace = launched.plan.workspace;
    for (const QString& name : workspace.isEmpty() ? QStringList() : launched.image.editable) {
        report(tr("Setting up %1 in %2…").arg(name, workspace));
        CommandResult result;
        try {
            result = runInside(launched, {}, "launch/editable", {workspace, name}, stop);
        } catch (const Unreachable& error) {
            throw Error(tr("The connection was lost while %1 was set up.").arg(name), tr("Launch again to finish it."),
                        error.summary());
        }
        if (result.status != 0 && result.status != notPython) {
            throw Diagnoser(folders).explained(
                {tr("%1 could not be made editable.").arg(name),
                 tr("Python still uses the image's copy. Correct the checkout in %1/%2, then launch again.")
                     .arg(workspace, name),
                 plainText((result.out + result.err).right(4000)).section('\n', -12)});
        }
        // The image's copy would be found before the checkout. For root, pip has replaced it.
        if (result.status == 0 && !launched.host.facts.actsAsRootInside()) {
            runInside(launched, {"--user", "0:0", "--env", "HOME=/root"}, "launch/enter",
                      {"/opt/rockyard/bin/rockyard-tool", "uninstall-wheels", name}, stop);
        }
    }
}

void startUnattended(const Launched& launched, const std::stop_token& stop)
{
    const Startup& startup = launched.plan.startup;
    if (!startup.setup.isEmpty()) {
        const CommandResult result = runInside(launched, {}, "launch/enter", startup.setupAlone(), stop);
        if (result.status != 0) {
            throw Error(tr("The setup of %1 failed.").arg(launched.container),
                        tr("The container was kept. Correct the problem in the message, then launch again."),
                        plainText((result.out + result.err).right(4000)).section('\n', -12));
        }
    }
    if (!startup.command.isEmpty()) {
        const QStringList words{"/bin/sh", "-c", hostScript("launch/begin-detached"), "sh", startup.command};
        launched.host.askThroughScript(
            launched.host.callInside(launched.container, {"--detach"}, "launch/enter", words),
            tr("start the container's command"), stop);
    }
}

} // namespace rockyard
