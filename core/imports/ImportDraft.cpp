#include "core/imports/ImportDraft.h"

#include "core/imports/ShellWords.h"
#include "core/launch/Mounts.h"
#include "core/recipes/Tokens.h"
#include "core/recipes/Validation.h"

#include <QDir>

namespace rockyard {

void refuseSetting(const QString& why)
{
    throw Error(why, {});
}

void requireKnownWord(const QString& word)
{
    if (hasMarks(word)) {
        refuseSetting(tr("It contains a placeholder, or a value that only a shell would know. Add it yourself with the "
                         "real value."));
    }
}

void ImportDraft::leaveOut(const QString& what, const QString& why)
{
    static const QRegularExpression control(R"(\p{C})");
    const auto shown = [](const QString& text) { return withoutTokens(spellMarks(text)).simplified().remove(control); };
    leftOut.push_back({shown(what).left(200), shown(why)});
}

void ImportDraft::attempt(const QString& what, const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        leaveOut(what, error.message());
    }
}

void ImportDraft::addVariable(const QString& name, const QString& value)
{
    static const QRegularExpression placeholder(R"(\A(<.*>|\.\.\.|(?i:(hf_)?(x+|your[\w-]*)))\z)");
    requireVariable(name, {});
    if (name.endsWith("_VISIBLE_DEVICES")) {
        refuseSetting(tr("You choose the GPUs each time that you launch."));
    }
    if (value == unknownMark && !isNamedLikeSecret(name)) {
        refuseSetting(tr("Its value is not given. If it is needed, add it under Variables (--env) when you launch."));
    }
    if (isNamedLikeSecret(name) && (hasMarks(value) || value.isEmpty() || value.contains(placeholder))) {
        refuseSetting(tr("Its value is not given. If it is needed, add it under Secrets (--secret) when you launch."));
    }
    requireKnownWord(value);
    if (looksLikeSecret(name, value)) {
        recipe.launch.env.remove(name);
        secretValues[name] = value;
        return;
    }
    requireVariable(name, value);
    if (withoutTokens(value) != value) {
        secretValues[name] = value;
        return;
    }
    secretValues.remove(name);
    recipe.launch.env[name] = value;
}

void ImportDraft::addMount(const Mount& mount)
{
    static const QRegularExpression ofTheSystem(
        R"(\A/(dev|sys|proc|run|var/run|etc/(passwd|group|shadow)|tmp/\.X11-unix)(/|\z))");
    // The container's user is the host's, who has another home than the image's.
    static const QRegularExpression inUsersHome(R"(\A/(root|home/[^/]+)(?=/\.))");
    Mount added = mount;
    added.source.replace(homeMark, '~');
    added.target.replace(homeMark, '~').replace(inUsersHome, "~");
    if (added.source.startsWith('.')) {
        added.source.prepend(projectMark + QString('/'));
    }
    if (added.source.startsWith(projectMark) && project.isEmpty()) {
        refuseSetting(tr("No project folder was given. Choose a folder under Your code (--sync) when you launch."));
    }
    added.target = mount.target == mount.source ? QString() : added.target;
    added.source.replace(projectMark, project);
    requireKnownWord(added.source + added.target);
    if (added.source.contains(ofTheSystem)) {
        refuseSetting(
            tr("It exposes the host's own system. Rockyard sets up the devices and your user at each launch."));
    }
    if (!added.source.startsWith('/') && !added.source.startsWith('~')) {
        refuseSetting(tr("It is a named volume, which exists on one host only. Your home folder in the container is "
                         "kept instead, with its caches."));
    }
    std::vector<Mount> mounts = recipe.launch.mounts;
    mounts.push_back(added);
    resolveMounts(mounts, "/home/user");
    const QString source = QDir::cleanPath(added.source);
    if (mount.source.startsWith('.') || mount.source.startsWith(projectMark) || source == project) {
        addSync(source, added);
    } else {
        recipe.launch.mounts = mounts;
    }
    if (mount.target.contains(inUsersHome) && !added.target.isEmpty()) {
        movedTargets << mount.target;
    }
}

void ImportDraft::addSync(const QString& folder, const Mount& mount)
{
    LaunchDefaults& launch = recipe.launch;
    const QString onlyOne = tr("A launch syncs one folder of this computer, and that is %1.");
    if (!isWithin(folder, project) || !QFileInfo(folder).isDir()) {
        refuseSetting(tr("Only a folder within %1 can be synced to the host, and this is not one.").arg(project));
    }
    if (!launch.sync.isEmpty() && (folder != project || launch.sync == project)) {
        refuseSetting(onlyOne.arg(launch.sync));
    }
    if (!launch.sync.isEmpty()) {
        leaveOut(launch.sync + ':' + launch.syncTarget, onlyOne.arg(folder));
    }
    launch.sync = folder;
    launch.syncTarget = mount.target;
    if (mount.readOnly) {
        leaveOut(tr("The read-only setting of %1").arg(folder),
                 tr("The container changes only the host's copy of the folder."));
    }
}

void ImportDraft::addMountFields(const QString& fields)
{
    TextMap values;
    for (const QString& field : fields.split(',')) {
        values[field.section('=', 0, 0).trimmed()] = field.contains('=') ? field.section('=', 1) : "true";
    }
    if (values["type"] != "bind") {
        refuseSetting(
            tr("Only folders on the host can be mounted. Your home folder in the container is kept, with its caches."));
    }
    addMount({values.value("source", values["src"]), values.value("target", values.value("dst", values["destination"])),
              QStringList{"true", "1"}.contains(values.value("readonly", values["ro"]))});
}

void ImportDraft::setWorkdir(const QString& folder)
{
    if (folder == projectMark) {
        startsInProject = true;
        return;
    }
    const QString path = QString(folder).replace(homeMark, '~');
    requireKnownWord(path);
    requireWorkdir(path);
    recipe.launch.workdir = path;
}

void ImportDraft::addPort(const QString& port)
{
    requireKnownWord(port);
    requirePort(port);
    if (!recipe.launch.ports.contains(port.toInt())) {
        recipe.launch.ports << port.toInt();
    }
}

void ImportDraft::finish()
{
    constexpr qsizetype shortestToRecognise = 6;
    QStringList secrets = secretValues.values();
    secrets.removeIf([](const QString& value) { return value.size() < shortestToRecognise; });
    const auto holdsSecret = [&](const QString& text) {
        return std::ranges::any_of(secrets, [&](const QString& value) { return text.contains(value); });
    };
    LaunchDefaults& launch = recipe.launch;
    for (const QString& name : launch.env.keys()) {
        const QString value = launch.env[name];
        if (holdsSecret(value)) {
            secretValues[name] = launch.env.take(name);
        } else if (std::ranges::any_of(movedTargets, [&](const QString& target) { return isWithin(value, target); })) {
            leaveOut(name + '=' + launch.env.take(name), tr("That folder is mounted in your own home instead."));
        }
    }
    for (TextMap* values : {&recipe.env, &recipe.baseBuild.args}) {
        for (const QString& name : values->keys()) {
            if (holdsSecret(values->value(name))) {
                values->remove(name);
                leaveOut(name, tr("It holds a secret, which would stay in the image."));
            }
        }
    }
    for (QString* command : {&launch.setup, &launch.command}) {
        if (holdsSecret(*command)) {
            leaveOut(tr("The command %1").arg(std::exchange(*command, {})),
                     tr("It contains a token. Add it yourself, and replace the token with a variable that is set from "
                        "a secret."));
        }
    }
    for (LeftOut& part : leftOut) {
        for (const QString& value : secrets) {
            part.what.replace(value, "***");
            part.why.replace(value, "***");
        }
    }
}

void ImportDraft::nameAfter(const QString& text)
{
    static const QRegularExpression unfit("[^a-z0-9]+");
    const QString name = text.toLower().left(50).split(unfit, Qt::SkipEmptyParts).join('-');
    recipe.name = name.isEmpty() ? "imported" : name;
}

} // namespace rockyard
