#pragma once

#include "core/inventory/Services.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
class Option;
} // namespace CLI

namespace rockyard::cli {

struct Context {
    Services& services;
    bool json = false;
    std::stop_token stop;
};

/// What parsing leaves.
struct CommandLine {
    std::function<int(const Context&)> run; ///< Gives the exit status. Null once help or a complaint has been printed.
    int exitStatus = 0;                     ///< For that case.
    bool json = false;
    std::map<QString, QStringList*> takersOfCommands; ///< By name, where a command keeps what follows `--`.
};

class Option {
public:
    explicit Option(CLI::Option* option) : m_option(option) {}

    Option required() const;
    Option oneOf(const std::vector<std::string>& choices) const;
    Option within(int least, int most) const;
    Option withCommas() const;
    /// Each use takes one value, so that what follows is not swallowed.
    Option repeated() const;
    Option excludes(Option other) const;
    Option under(const char* heading) const;

private:
    CLI::Option* m_option;
};

class Syntax;

struct CommandOptions {
    CommandOptions() = default;
    virtual ~CommandOptions() = default;
    Q_DISABLE_COPY_MOVE(CommandOptions)

    virtual void declare(Syntax syntax) = 0;
    /// Calls refuseUsage for what no single option can tell.
    virtual void check() const {}
};

/// A command or a group of them, to which options and further commands are added.
class Syntax {
public:
    Syntax(CLI::App& app, CommandLine& line) : m_app(&app), m_line(&line) {}

    Syntax group(const char* name, const char* help) const;
    template <std::derived_from<CommandOptions> Options>
    void command(const char* name, const char* help, int (*run)(const Context&, const Options&)) const
    {
        const auto options = std::make_shared<Options>();
        options->declare(add(
            name, help, [options] { options->check(); },
            [options, run](const Context& context) { return run(context, *options); }));
    }
    void command(const char* name, const char* help, int (*run)(const Context&)) const;

    /// One that is not given stays null, unlike an empty one.
    Option text(const char* name, QString& value, const char* help) const;
    Option texts(const char* name, QStringList& values, const char* help) const;
    Option number(const char* name, std::optional<int>& value, const char* help) const;
    Option number(const char* name, int& value, const char* help) const;
    Option numbers(const char* name, std::vector<int>& values, const char* help) const;
    Option flag(const char* name, bool& value, const char* help) const;
    /// --NAME and --no-NAME.
    void toggle(const std::string& name, std::optional<bool>& value, const char* help) const;
    /// All that follows `--`.
    void rest(QStringList& words) const;

private:
    Syntax add(const char* name, const char* help, std::function<void()> check,
               std::function<int(const Context&)> run) const;

    CLI::App* m_app;
    CommandLine* m_line;
};

[[noreturn]] void refuseUsage(const std::string& problem);

} // namespace rockyard::cli
