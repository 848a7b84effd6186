#include "core/recipes/Review.h"

#include "core/base/Files.h"
#include "core/recipes/LaunchKey.h"
#include "core/recipes/LocalFiles.h"

#include <QFileInfo>

namespace rockyard {
namespace {

QStringList assignments(const TextMap& values, const QString& prefix, const QString& sign)
{
    QStringList lines;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        lines << prefix + name + sign + value;
    }
    return lines;
}

} // namespace

QString describeForReview(const Recipe& recipe)
{
    QStringList commands = recipe.run;
    std::ranges::transform(recipe.checks, std::back_inserter(commands), &Check::command);
    QStringList sources{recipe.baseName()};
    QStringList settings = assignments(recipe.env, {}, "=") + assignments(recipe.baseBuild.args, "ARG ", "=");
    QStringList patches;
    std::vector<ComponentChoice> choices = recipe.components;
    choices.push_back(recipe.rocm);
    for (const ComponentChoice& choice : choices) {
        if (!(choice.source + choice.version).isEmpty()) {
            sources << (choice.name + ' ' + choice.version).trimmed() +
                           (choice.source.isEmpty() ? "" : " from " + choice.source);
        }
        (choice.kind == "script" ? commands : settings) << assignments(choice.options, choice.name + ' ', ": ");
        settings << assignments(choice.env, choice.name + ' ', "=");
        patches << choice.patches;
    }
    sources << assignments(recipe.mirrors, {}, "… from ") << recipe.pip << recipe.apt;
    const LaunchDefaults& launch = recipe.launch;
    QStringList access = describeLaunchAccess(launch);
    QStringList secrets = recipe.secrets;
    for (const auto& [variable, name] : launch.secrets.asKeyValueRange()) {
        secrets << tr("%1, as %2 in its containers").arg(name, variable);
    }
    for (const QString& command : {launch.setup, launch.command}) {
        if (!command.isEmpty()) {
            commands << tr("At a launch: %1").arg(command);
        }
    }
    settings << assignments(launch.env, tr("At a launch: "), "=");
    for (const ComponentChoice& choice : recipe.components) {
        if (choice.editable) {
            access << tr("Puts a checkout of %1 in %2")
                          .arg(choice.name, launch.workspace.isEmpty()
                                                ? "~/work/" + recipe.name + tr(", and mounts that")
                                                : tr("the workspace"));
        }
    }

    QStringList parts;
    const auto add = [&parts](const QString& heading, const QStringList& lines, bool evenIfNone) {
        if (evenIfNone || !lines.isEmpty()) {
            parts << "# " + heading + "\n  " + (lines.isEmpty() ? tr("None") : lines.join('\n').replace('\n', "\n  "));
        }
    };
    add(tr("Secrets that it reads"), secrets, true);
    add(tr("Files and folders of this computer that it sends to the host"), describeLocalFiles(recipe), false);
    add(tr("Mounts and other access of its containers"), access, true);
    if (const QString& path = recipe.baseBuild.dockerfile; recipe.buildsItsBase()) {
        commands.prepend(tr("The steps of %1").arg(path));
        add(path, QFileInfo(path).isFile() ? QStringList{readTextFile(path).trimmed()} : QStringList(), false);
    }
    add(tr("Commands"), commands, true);
    add(tr("Where its code comes from"), sources, true);
    add(tr("Options and variables"), settings, false);
    add(tr("Patches"), patches, false);
    return parts.join("\n\n");
}

} // namespace rockyard
