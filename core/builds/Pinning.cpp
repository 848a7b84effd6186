#include "core/builds/Pinning.h"

#include "core/base/LogFilter.h"
#include "core/engines/Engine.h"
#include "core/recipes/Validation.h"

namespace rockyard {
namespace {

// A host need not have git. The base image then lends its own, or installs one that is thrown away with the container.
Command resolveCommand(const HostSession& host, const Plan& plan, const QStringList& questions,
                       const std::stop_token& stop)
{
    const QString script = hostScript({"resolve-refs"});
    if (host.connection->run({"command -v git"}, stop).status == 0) {
        return {script, questions};
    }
    const EngineFacts& engine = host.facts.requireEngine();
    const QString& base = plan.recipe.base;
    const bool present =
        host.connection->run(Command::program(engine.command + QStringList{"image", "inspect", base}), stop).status ==
        0;
    const QString getGit = "command -v git >&2 || { apt-get update && apt-get install -y --no-install-recommends git "
                           "ca-certificates; } >&2\nset +e\n";
    return Command::program(
        scriptInImageCommand(engine, {"--user", "0:0"}, present ? base : nameToPull(engine, base), getGit + script) +
        QStringList{"sh"} + questions);
}

QString commitOf(const PlannedComponent& component, const Sections& answers, const QString& hostName)
{
    if (answers.has("error " + component.name)) {
        throw Error(QString("%1 can't read the repository of %2, %3.").arg(hostName, component.name, component.source),
                    "Check the URL and the host's network, or give a mirror as the component's source.",
                    answers.text("error " + component.name));
    }
    TextMap commits;
    QStringList names;
    for (const QString& line : answers.lines("refs " + component.name)) {
        const QString ref = line.section('\t', 1);
        commits[ref] = line.section('\t', 0, 0);
        if (!ref.endsWith("^{}") && ref.startsWith("refs/")) {
            names << ref.section('/', 2);
        }
    }
    // As in git, a tag wins over a branch. An annotated tag is an object of its own, and ^{} is the commit behind it.
    for (const QString& name : {component.version, component.tagSpelling()}) {
        for (const char* form : {"refs/tags/%1^{}", "refs/tags/%1", "refs/heads/%1", "%1^{}", "%1"}) {
            if (const QString commit = commits.value(QString(form).arg(name)); isWholeCommit(commit)) {
                return commit;
            }
        }
    }
    if (const QString commit = answers.text("commit " + component.name); isWholeCommit(commit)) {
        return commit;
    }
    throw Error(
        QString("%1 has no branch, tag or commit '%2' at %3.").arg(component.name, component.version, component.source),
        suggestion(component.version, names));
}

} // namespace

Lock pinVersions(const HostSession& host, const Plan& plan, const std::stop_token& stop)
{
    Lock lock = plan.unpinnedLock();
    std::vector<std::size_t> unpinned;
    QStringList questions;
    for (std::size_t index = 0; index < plan.components.size(); ++index) {
        if (const auto& component = plan.components[index];
            component.comesFromGit() && lock.components[index].commit.isEmpty()) {
            unpinned.push_back(index);
            questions << component.name << component.source << component.version << component.tagSpelling();
        }
    }
    if (unpinned.empty()) {
        return lock;
    }
    const CommandResult result =
        host.connection->run(resolveCommand(host, plan, questions, stop), stop, std::chrono::minutes(30));
    if (result.status != 0) {
        throw Error(QString("%1 has no git, and the base image could not stand in for it.").arg(host.facts.hostName),
                    "Check the base's name, or install git on the host.", result.complaint());
    }
    const Sections answers(plainText(result.out).toUtf8());
    for (const std::size_t index : unpinned) {
        lock.components[index].commit = commitOf(plan.components[index], answers, host.facts.hostName);
    }
    return lock;
}

Lock replayLock(const Plan& plan, const Lock& earlier)
{
    const QString advice = "Build without the lock, or use the recipe that the lock was made from.";
    Lock lock = plan.unpinnedLock();
    if (lock.base != earlier.base) {
        throw Error(QString("The lock is for the base %1, but the recipe has %2.").arg(earlier.base, lock.base),
                    advice);
    }
    for (LockedComponent& component : lock.components) {
        const LockedComponent* locked = earlier.find(component.name);
        const bool fromGit = plan.find(component.name)->comesFromGit();
        if (!locked || locked->version != component.version || (fromGit && !isWholeCommit(locked->commit))) {
            throw Error(
                QString("The lock does not cover %1.").arg((component.name + ' ' + component.version).trimmed()),
                advice);
        }
        component.commit = fromGit ? locked->commit : QString();
    }
    return lock;
}

} // namespace rockyard
