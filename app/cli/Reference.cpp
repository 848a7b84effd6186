#include "app/cli/Reference.h"

#include "core/recipes/RecipeLibrary.h"
#include "core/store/Database.h"

#include <QCoreApplication>
#include <QFile>

namespace rockyard::cli {
namespace {

QString roff(const std::string& text)
{
    return "\\&" + QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-");
}

std::vector<const CLI::Option*> optionsOf(const CLI::App& command)
{
    return command.get_options([](const CLI::Option* option) { return option->get_name() != "--help"; });
}

QString describeForManPage(const CLI::App& command, const std::string& path)
{
    QString text = QString(".SS %1\n%2.\n").arg(roff(path), roff(command.get_description()));
    for (const CLI::Option* option : optionsOf(command)) {
        std::string name = option->get_positional() ? option->get_name() : "";
        for (const std::string& spelling : option->get_lnames()) {
            name += (name.empty() ? "--" : ", --") + spelling + (option->get_expected_min() > 0 ? " VALUE" : "");
        }
        if (name != "--json") {
            text += QString(".TP\n.B %1\n%2.\n").arg(roff(name), roff(option->get_description()));
        }
    }
    return text;
}

QStringList knownNames(const QString& kind, const QString& group)
{
    const Folders folders = Folders::fromEnvironment();
    QStringList names;
    if (kind == "RECIPE") {
        for (const auto& [name, recipe] : listRecipes(folders, Catalog::load(folders)).recipes) {
            names << name;
        }
    }
    if (!QFile::exists(folders.data + "/rockyard.db")) {
        return names;
    }
    // Newer Qt loads no database driver without one, and main() has made none yet.
    int noArguments = 0;
    const QCoreApplication application(noArguments, nullptr);
    const bool isHost = QStringList{"--host", "--from", "--to"}.contains(kind) ||
                        (kind == "NAME" && (group == "host" || group == "cluster"));
    for (const Host& host : isHost || kind == "--tagged" ? Database(folders.data).hosts() : std::vector<Host>()) {
        names << (isHost ? QStringList{host.name} : host.tags);
    }
    return kind == "ID" ? Database(folders.data).jobIds() : names;
}

} // namespace

QString writeManPage(const CLI::App& app)
{
    QString text = R"(.TH ROCKYARD\-CLI 1 "" "Rockyard )" ROCKYARD_VERSION R"("
.SH NAME
rockyard\-cli \- build ROCm images on your GPU machines, and run them
.SH SYNOPSIS
.B rockyard\-cli
.I COMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
It does the work of
.BR rockyard (1)
from a terminal, with the same hosts, recipes and builds.
With \-\-json after a command, standard output is one JSON value.
.SH COMMANDS
)";
    for (const CLI::App* command : app.get_subcommands({})) {
        if (command->get_subcommands({}).empty()) {
            text += describeForManPage(*command, command->get_name());
        }
        for (const CLI::App* inner : command->get_subcommands({})) {
            text += describeForManPage(*inner, command->get_name() + ' ' + inner->get_name());
        }
    }
    return text + R"(.SH EXIT STATUS
0 for success, 1 for failure, 2 for wrong usage and 130 when interrupted.
run, launch and shell pass on their command's status.
.SH SEE ALSO
.BR rockyard (1),
which names the files and the environment.)";
}

QStringList completions(const CLI::App& app, const QStringList& words)
{
    const CLI::App* command = &app;
    qsizetype depth = 0;
    for (; depth + 1 < words.size() && !command->get_subcommands({}).empty(); ++depth) {
        const std::vector<const CLI::App*> inner = command->get_subcommands({});
        const auto found = std::ranges::find(inner, words[depth].toStdString(), &CLI::App::get_name);
        if (found == inner.end()) {
            return {};
        }
        command = *found;
    }
    const QString begun = words.value(words.size() - 1);
    const QString before = words.value(words.size() - 2);
    const CLI::Option* awaited = before.startsWith("--") ? command->get_option_no_throw(before.toStdString()) : nullptr;
    QStringList choices;
    for (const CLI::App* inner : command->get_subcommands({})) {
        choices << QString::fromStdString(inner->get_name());
    }
    for (const CLI::Option* option : optionsOf(*command)) {
        for (const std::string& name : begun.startsWith('-') ? option->get_lnames() : std::vector<std::string>()) {
            choices << "--" + QString::fromStdString(name);
        }
        if (option->get_positional() && words.size() == depth + 1 && !begun.startsWith('-')) {
            choices << knownNames(QString::fromStdString(option->get_name()), words.front());
        }
    }
    if (awaited && awaited->get_expected_min() > 0) {
        // CLI11 describes an option that has a few choices as TEXT:{a,b}.
        const QString type = QString::fromStdString(awaited->get_type_name());
        choices = knownNames(before, {}) + type.section('{', 1).section('}', 0, 0).split(',', Qt::SkipEmptyParts);
    }
    choices.removeIf([&begun](const QString& choice) { return !choice.startsWith(begun); });
    choices.removeDuplicates();
    return choices;
}

} // namespace rockyard::cli
