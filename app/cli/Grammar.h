#pragma once

#include "app/cli/CommandLine.h"

#include <CLI/CLI.hpp>

namespace rockyard::cli {

/// Every command with its options. Parsing fills `line`.
class Grammar {
public:
    explicit Grammar(CommandLine& line);
    CLI::App& app() { return m_app; }

private:
    /// A text that is not given stays null, unlike an empty one.
    static CLI::Option* addText(CLI::App* command, const std::string& name, QString& value, const std::string& help);
    static CLI::Option* addTexts(CLI::App* command, const std::string& name, QStringList& values,
                                 const std::string& help);
    static void addNumber(CLI::App* command, const std::string& name, std::optional<int>& value, int least, int most,
                          const std::string& help);
    /// --NAME and --no-NAME.
    static void addSwitch(CLI::App* command, const std::string& name, std::optional<bool>& value,
                          const std::string& help);
    CLI::App* addGroup(const std::string& name, const std::string& help);
    CLI::App* addCommand(CLI::App* parent, const std::string& name, const std::string& help, Handler handler);

    CLI::App* withHost(CLI::App* command, const std::string& spelling = "--host");
    CLI::App* withHostSettings(CLI::App* command);
    CLI::App* withNetwork(CLI::App* command);
    CLI::App* withBuildOptions(CLI::App* command);
    CLI::App* withLogChoice(CLI::App* command);
    CLI::App* withRecipe(CLI::App* command);
    CLI::App* withLaunchOptions(CLI::App* command);
    CLI::App* withContainer(CLI::App* command);
    CLI::App* withSlurmRequest(CLI::App* command);
    CLI::App* withRoute(CLI::App* command);

    void declareHosts();
    void declareKeys();
    void declareRecipes();
    void declareCatalog();
    void declareBuilds();
    void declareLaunches();
    void declareContainers();
    void declareFleet();

    CLI::App m_app{"Builds ROCm images on your GPU machines, and runs them.", "rockyard-cli"};
    CommandLine& m_line;
    Options& m_options;
};

} // namespace rockyard::cli
