#include "app/cli/CommandLine.h"

#include "app/cli/Console.h"
#include "app/cli/Grammar.h"
#include "app/cli/Reference.h"
#include "core/base/Text.h"

namespace rockyard::cli {
namespace {

void requireChoices(const CommandLine& line)
{
    const Options& options = line.options;
    if (line.handler == hostProbe && !options.all && options.hosts.isEmpty()) {
        throw CLI::RequiredError("NAME or --all");
    }
    if ((line.handler == build || line.handler == imageCopy) && options.hosts.isEmpty() && options.tags.isEmpty()) {
        throw CLI::RequiredError(line.handler == build ? "--host or --tagged" : "--to or --tagged");
    }
    if (line.handler == build && options.isForManyHosts() && (options.detach || options.dryRun)) {
        throw CLI::ValidationError("--detach and --dry-run are for one host: images are delivered while this runs.");
    }
    if (line.handler == recipeRender && options.host.isEmpty() && options.targets.isEmpty()) {
        throw CLI::RequiredError("--host or --target");
    }
    if ((line.handler == run || line.handler == launch) && options.image.isNull() && options.profile.isEmpty()) {
        throw CLI::RequiredError("IMAGE or --profile");
    }
    if (line.handler == run && options.command.isEmpty()) {
        throw CLI::RequiredError("A command after --");
    }
}

/// CLI11 only says that a subcommand is required, whatever was typed in its place.
std::string describeMistake(const CLI::App* app, const CLI::Error& error)
{
    std::string path = app->get_name();
    while (!app->get_subcommands().empty()) {
        app = app->get_subcommands().front();
        path += ' ' + app->get_name();
    }
    QStringList known;
    for (const CLI::App* command : app->get_subcommands({})) {
        known << QString::fromStdString(command->get_name());
    }
    std::string problem = error.what();
    if (const auto unknown = app->remaining(); !known.isEmpty() && !unknown.empty()) {
        problem = "'" + unknown.front() + "' is not a command. " +
                  suggestion(QString::fromStdString(unknown.front()), known).toStdString();
    }
    const bool takesCommand = app->get_name() == "run" || app->get_name() == "shell";
    if (takesCommand && dynamic_cast<const CLI::ExtrasError*>(&error)) {
        problem = "Put -- before the command, as in: " + path + " NAME --host HOST -- ls -l";
    }
    return problem + "\nSee '" + path + " --help'.\n";
}

} // namespace

CommandLine parseCommandLine(QStringList arguments)
{
    CommandLine line;
    Grammar grammar(line);
    if (const QString first = arguments.value(0); first == "--man-page" || first == "--complete") {
        std::ranges::for_each(first == "--man-page" ? QStringList{writeManPage(grammar.app())}
                                                    : completions(grammar.app(), arguments.mid(1)),
                              printLine);
        return line;
    }
    if (const qsizetype dashes = arguments.indexOf("--");
        dashes >= 0 && QStringList{"run", "shell"}.contains(arguments[0])) {
        line.options.command = arguments.mid(dashes + 1);
        arguments.resize(dashes);
    }
    std::vector<std::string> reversed;
    std::ranges::transform(arguments, std::back_inserter(reversed), &QString::toStdString);
    std::ranges::reverse(reversed);

    grammar.app().failure_message(describeMistake);
    try {
        grammar.app().parse(reversed);
        requireChoices(line);
    } catch (const CLI::ParseError& error) {
        line.handler = nullptr;
        line.exitStatus = grammar.app().exit(error) == 0 ? 0 : 2;
    }
    return line;
}

} // namespace rockyard::cli
