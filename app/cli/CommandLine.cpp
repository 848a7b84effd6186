#include "app/cli/CommandLine.h"

#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Reference.h"
#include "core/base/Text.h"

#include <CLI/CLI.hpp>

namespace rockyard::cli {
namespace {

void declareCommands(Syntax program)
{
    const Syntax hosts = program.group("host", "Your GPU machines");
    declareHostCommands(hosts);
    declareProbeCommand(hosts);
    declareDiskCommands(hosts);
    declareKeyCommands(program);
    declareRecipeCommands(program);
    declareCatalogCommands(program);
    declareSecretCommands(program);
    const Syntax jobs = program.group("job", "Builds and runs, both running and finished");
    declareJobCommands(jobs);
    declareBuildCommands(program, jobs);
    declareRunCommands(program, jobs);
    declareJobShellCommands(jobs);
    declareBisectCommand(program);
    declareLaunchCommands(program, hosts);
    declareContainerCommands(program);
    declareFileCommands(program);
    const Syntax images = program.group("image", "A host's images");
    declareImageCommands(images);
    declareFleetCommands(program, images);
    declareClusterCommands(program);
}

/// CLI11 only says that a subcommand is required, whatever was typed in its place.
std::string describeMistake(const CommandLine& line, const CLI::App* app, const CLI::Error& error)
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
    const bool takesCommand = line.takersOfCommands.contains(QString::fromStdString(path).section(' ', 1));
    if (takesCommand && dynamic_cast<const CLI::ExtrasError*>(&error)) {
        problem = "Put -- before the command, as in: " + path + " ... -- ls -l";
    }
    return problem + "\nSee '" + path + " --help'.\n";
}

} // namespace

CommandLine parseCommandLine(QStringList arguments)
{
    CommandLine line;
    CLI::App app("Builds ROCm images on your GPU machines, and runs them.", "rockyard-cli");
    app.set_version_flag("--version", ROCKYARD_VERSION);
    app.require_subcommand(1);
    declareCommands({app, line});
    if (const QString first = arguments.value(0); first == "--man-page" || first == "--complete") {
        std::ranges::for_each(
            first == "--man-page" ? QStringList{writeManPage(app)} : completions(app, arguments.mid(1)), printLine);
        return line;
    }
    const QString name = arguments.mid(0, line.takersOfCommands.contains(arguments.value(0)) ? 1 : 2).join(' ');
    if (const qsizetype dashes = arguments.indexOf("--"); dashes >= 0 && line.takersOfCommands.contains(name)) {
        *line.takersOfCommands[name] = arguments.mid(dashes + 1);
        arguments.resize(dashes);
    }
    std::vector<std::string> reversed;
    std::ranges::transform(arguments, std::back_inserter(reversed), &QString::toStdString);
    std::ranges::reverse(reversed);

    app.failure_message(
        [&line](const CLI::App* failed, const CLI::Error& error) { return describeMistake(line, failed, error); });
    try {
        app.parse(reversed);
    } catch (const CLI::ParseError& error) {
        line.run = nullptr;
        line.exitStatus = app.exit(error) == 0 ? 0 : 2;
    }
    return line;
}

} // namespace rockyard::cli
