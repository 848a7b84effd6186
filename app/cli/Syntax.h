#pragma once

#include "core/inventory/Services.h"

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
} // namespace CLI

namespace rockyard::cli {

struct Context {
    Services& services;
    bool json = false;
    std::stop_token stop;
};

/// Gives the exit status.
using Action = std::function<int(const Context&)>;

/// What parsing leaves.
struct CommandLine {
    Action run;         ///< Null once help or a complaint has been printed.
    int exitStatus = 0; ///< For that case.
    bool json = false;
    std::vector<std::shared_ptr<void>> values;
    std::map<QString, QStringList*>
        takersOfCommands; ///< By "run" or "job shell", where a command keeps what follows `--`.
};

/// What an option asks of its values.
struct Rules {
    bool required = false;
    QStringList oneOf;
    std::optional<std::pair<int, int>> within;
    bool withCommas = false;
    bool repeated = false; ///< Each use takes one value, so that what follows is not swallowed.
    const char* excludes = nullptr;
    const char* heading = nullptr;
};

/// A command or a group of them, to which options and further commands are added.
class Syntax {
public:
    Syntax(CLI::App& app, CommandLine& line) : m_app(&app), m_line(&line) {}

    Syntax group(const char* name, const char* help) const;
    /// `Options` is made from the command's Syntax. It may have a check(), for what no single option can tell.
    template <class Options>
    void command(const char* name, const char* help, int (*run)(const Context&, const Options&)) const
    {
        const Syntax added = add(name, help);
        added.whenChosen([options = Options{added}, run] {
            if constexpr (requires { options.check(); }) {
                options.check();
            }
            return [options, run](const Context& context) { return run(context, options); };
        });
    }
    void command(const char* name, const char* help, int (*run)(const Context&)) const;

    // Each declares an option, and gives the place where parsing leaves its value.
    /// One that is not given stays null, unlike an empty one.
    const QString& text(const char* name, const char* help, const Rules& rules = {}) const;
    const QStringList& texts(const char* name, const char* help, const Rules& rules = {}) const;
    const std::optional<int>& number(const char* name, const char* help, const Rules& rules = {}) const;
    const std::vector<int>& numbers(const char* name, const char* help, const Rules& rules = {}) const;
    const bool& flag(const char* name, const char* help, const Rules& rules = {}) const;
    /// --NAME and --no-NAME.
    const std::optional<bool>& toggle(const std::string& name, const char* help) const;
    /// All that follows `--`.
    const QStringList& rest() const;

private:
    Syntax add(const char* name, const char* help) const;
    void whenChosen(std::function<Action()> choose) const;
    template <class Value>
    Value& newValue() const;

    CLI::App* m_app;
    CommandLine* m_line;
};

/// The members of a struct that derives from this declare its options, in their order.
struct CommandOptions {
    Syntax syntax;
};

[[noreturn]] void refuseUsage(const std::string& problem);

} // namespace rockyard::cli
